// /bulk-read, and what /lean shows of this package.
import type { ExtensionContext, RegisteredCommand } from "@earendil-works/pi-coding-agent";
import { type Card, settingsOf } from "@pi-lean/core/lean";
import { conversationOf } from "@pi-lean/core/session";
import { type Consent, describeAnswers, PROJECT_ACTION_DESCRIPTION } from "@pi-lean/core/settings";
import { formatCount, plural } from "@pi-lean/core/text";
import { completionsOf, tell } from "@pi-lean/core/ui";
import { CONFIG, type Settings, VARIABLES } from "./settings.ts";

const ACTIONS = [
	{ value: "status", label: "status", description: "Its use in this conversation, and the settings in force" },
	{ value: "project", label: "project", description: PROJECT_ACTION_DESCRIPTION },
];

function describeState({ sessionManager }: ExtensionContext, { enabled }: Settings): string {
	if (!enabled) return "off";
	const calls = conversationOf(sessionManager).calls.filter(({ tool }) => tool === "bulk_read");
	return `on, ${calls.length > 0 ? `used ${plural(calls.length, "time")}` : "not used yet"} in this conversation`;
}

function describeStatus(ctx: ExtensionContext, settings: Settings, consent: Consent<Settings>): string {
	return [
		`bulk-read: ${describeState(ctx, settings)}`,
		`Budget: ${formatCount(settings.maxChars)} characters for a call, unless the model asks for more`,
		`Outlines: for files of over ${formatCount(settings.perFile)} characters`,
		`Replies that edit or write: their calls run ${settings.orderCalls ? "in order" : "at the same time"}`,
		...describeAnswers(CONFIG, consent.load(ctx)),
		"/lean settings changes these.",
	].join("\n");
}

export const bulkReadCommand = (
	settings: () => Settings,
	consent: Consent<Settings>,
): Omit<RegisteredCommand, "name" | "sourceInfo"> => ({
	description: "Many files in one call, and calls in order: status, project",
	getArgumentCompletions: (prefix) => completionsOf(ACTIONS, prefix),
	async handler(args, ctx) {
		const [action, ...rest] = args.trim().toLowerCase().split(/\s+/);
		if (action === "project") await consent.runCommand(ctx, rest.join(" "));
		else if (rest.length === 0 && (!action || action === "status")) tell(ctx, describeStatus(ctx, settings(), consent));
		else tell(ctx, `bulk-read: "${args.trim()}" is not a command. Use /bulk-read status | project`, "error");
	},
});

function whenItApplies(key: string): string {
	const variable = VARIABLES[key] ?? "";
	return process.env[variable]?.trim()
		? `For now the variable ${variable} overrules it.`
		: "It applies from the next conversation, or after /reload.";
}

export const cardOf = (settings: () => Settings): Card => ({
	name: "bulk-read",
	state: (ctx) => describeState(ctx, settings()),
	settings: (ctx) => settingsOf(CONFIG, ctx, whenItApplies),
});
