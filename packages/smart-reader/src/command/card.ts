// What /lean shows of this package.
import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { type Advice, type Card, settingsOf } from "@pi-lean/core/lean";
import { conversationOf } from "@pi-lean/core/session";
import { plural } from "@pi-lean/core/text";
import { CONFIG } from "../state/config.ts";
import { switchedOn } from "../state/conversation.ts";
import type { Parts } from "./parts.ts";

const switchOf = (ctx: ExtensionCommandContext) => switchedOn(conversationOf(ctx.sessionManager));

async function describeState(ctx: ExtensionCommandContext, { settings, history }: Parts): Promise<string> {
	const switched = switchOf(ctx);
	if (!(switched ?? settings(ctx).config.enabled)) return switched === false ? "off for this conversation" : "off";
	const { foldedCalls, obstacle } = await history.summarise(ctx);
	if (obstacle) return `outlines only, because ${obstacle}`;
	return foldedCalls > 0 ? `on, ${plural(foldedCalls, "old call")} folded` : "on, nothing to fold yet";
}

async function adviceFor(ctx: ExtensionCommandContext, { failures, history }: Parts): Promise<Advice | undefined> {
	if (failures.last) return { urgency: "problem", text: `smart-reader failed at ${failures.last}` };
	if (switchOf(ctx) === false)
		return { urgency: "saving", text: "Turn outlines and folding on again.", command: "/smart-reader on" };
	if (!(await history.summarise(ctx)).canServeSubAgents) return undefined;
	return { urgency: "saving", text: "Give sub-agents outlines and folds too.", command: "/smart-reader sub-agents on" };
}

export const cardOf = (parts: Parts): Card => ({
	name: "smart-reader",
	state: (ctx) => describeState(ctx, parts),
	advice: (ctx) => adviceFor(ctx, parts),
	settings: (ctx) =>
		settingsOf(CONFIG, ctx, (key) =>
			key === "enabled" && switchOf(ctx) !== undefined
				? "In this conversation, your /smart-reader on or off still holds."
				: undefined,
		),
});
