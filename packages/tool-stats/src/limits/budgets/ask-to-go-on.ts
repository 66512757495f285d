// The dialogs shown before a request that a cap blocks. "Stop" is the first choice, so that an Enter meant for the
// editor spends nothing.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { printable } from "@pi-lean/core/text";
import { terminalText } from "@pi-lean/core/ui";
import { shortDollars } from "../../screen/page.ts";
import type { CapState } from "./caps.ts";
import { describeCap, dollarsIn } from "./wording.ts";

const STOP = "Stop";
const OTHER_AMOUNT = "Go on for another amount";
const WITHOUT_CAP = "Go on without the cap in this session";
/** The amounts on offer, as shares of the cap. */
const OFFERED_SHARES = [0.1, 0.5];
const MIN_DOLLARS = 0.1;

/** Returns how many more dollars the user allows, or undefined to stop. */
export async function askForMore(
	state: CapState,
	{ ui }: ExtensionContext,
	signal: AbortSignal,
): Promise<number | undefined> {
	const amounts = OFFERED_SHARES.map((share) => Math.max(MIN_DOLLARS, Number((share * state.dollars).toPrecision(1))));
	const offers = new Map(amounts.map((amount) => [`Go on for ${shortDollars(amount)} more`, amount]));
	const title = terminalText(`tool-stats: ${describeCap(state)}.`);
	const choice = await ui.select(title, [STOP, ...offers.keys(), OTHER_AMOUNT], { signal });
	if (choice !== OTHER_AMOUNT) return offers.get(choice ?? STOP);
	let question = "How many more dollars?";
	for (;;) {
		const typed = await ui.input(question, undefined, { signal });
		if (!typed?.trim()) return undefined;
		const dollars = dollarsIn(typed);
		if (dollars !== undefined) return dollars > 0 ? dollars : undefined;
		question = `"${printable(typed)}" is not an amount. How many more dollars?`;
	}
}

export async function askToDropCap(reason: string, { ui }: ExtensionContext, signal: AbortSignal): Promise<boolean> {
	return (await ui.select(terminalText(`tool-stats: ${reason}.`), [STOP, WITHOUT_CAP], { signal })) === WITHOUT_CAP;
}
