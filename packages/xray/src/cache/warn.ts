// Tells the user of misses that recur, once for each cause in a conversation.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf, entryType, missRecords } from "@pi-lean/core/session";
import { tell } from "@pi-lean/core/ui";
import * as z from "zod/mini";
import { describeRecurring, RECURRING_MISSES, recurringMisses } from "./describe-misses.ts";
import { cacheHistoryOf } from "./list-misses.ts";

/** The user has been warned of the recurring misses with this cause. */
const warnings = entryType("pi-xray/miss-warning", () => z.object({ version: z.literal(1), cause: z.string() }));

export function warnOfRecurringMisses(pi: ExtensionAPI, ctx: ExtensionContext): void {
	const conversation = conversationOf(ctx.sessionManager);
	if (missRecords.allIn(conversation).length < RECURRING_MISSES) return;
	const history = cacheHistoryOf(ctx);
	const warnedOf = new Set(warnings.allIn(conversation).map(({ data }) => data.cause));
	for (const [cause, group] of recurringMisses(history)) {
		if (warnedOf.has(cause)) continue;
		warnings.append(pi, { version: 1, cause });
		tell(ctx, `xray: ${describeRecurring(group, history)} /xray cache shows the misses.`, "warning");
	}
}
