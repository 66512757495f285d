// `/lean`, the shared command of all the packages. The first package to start registers it.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { completionsOf } from "../ui/index.ts";
import { type Card, offerCard } from "./card.ts";
import { followFooter } from "./footer.ts";
import { welcomeOnce } from "./welcome.ts";

export type { Advice, Card, Settings } from "./card.ts";
export { PACKAGES } from "./card.ts";
export { showInFooter } from "./footer.ts";

/** The second name is what people guess. An unknown command would go to the model as a prompt. */
export const LEAN_COMMANDS = ["lean", "pi-lean"];

const ARGUMENTS = [
	{ value: "settings", label: "settings", description: "The settings of every package" },
	{ value: "set ", label: "set", description: "Save one setting: set PACKAGE KEY VALUE" },
];

/** For a card's `settings`. The code is loaded on first use. */
export const settingsOf: typeof import("./settings-of.ts").settingsOf = async (...args) =>
	(await import("./settings-of.ts")).settingsOf(...args);

export function joinLean(pi: ExtensionAPI, card: Card): void {
	offerCard(pi.events, card);
	followFooter(pi);
	// pi lists the registered commands only once the session starts. If two packages both registered `lean`, pi would add
	// a number to each name, and `/lean` would run neither.
	pi.on("session_start", (_event, ctx) => {
		const taken = pi.getCommands().map(({ name }) => name);
		const free = LEAN_COMMANDS.filter((name) => !taken.includes(name));
		for (const name of free) {
			pi.registerCommand(name, {
				description: "pi-lean: your spending, what was saved, what to do next, and the settings",
				getArgumentCompletions: (prefix) => completionsOf(ARGUMENTS, prefix),
				handler: async (args, ctx) => (await import("./command.ts")).runCommand(args, pi, ctx),
			});
		}
		if (free[0] && ctx.mode === "tui") welcomeOnce(ctx, free[0]);
	});
}
