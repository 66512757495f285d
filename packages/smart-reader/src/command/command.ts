import type { ExtensionCommandContext, RegisteredCommand } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import { configFiles, PROJECT_ACTION_DESCRIPTION, updateJsonFile } from "@pi-lean/core/settings";
import { messageOf, plural } from "@pi-lean/core/text";
import { completionsOf, tell } from "@pi-lean/core/ui";
import { storedIndexes } from "../finding/index.ts";
import { PACKAGE_NAME, thresholdSchema } from "../state/config.ts";
import { setEarlyFoldingPaused, switches } from "../state/conversation.ts";
import type { Parts } from "./parts.ts";

const USAGE =
	"Use /smart-reader status | on | off | fold | unfold | folds | what-if | sub-agents | threshold N | clear | project";

interface Action {
	description: string;
	takesValue?: boolean;
	/** Returns what to tell the user, or nothing if the action has already told them. Throws if it fails. */
	run(ctx: ExtensionCommandContext, parts: Parts, value: string): Promise<string | undefined>;
}

async function turnOnOrOff(ctx: ExtensionCommandContext, { pi }: Parts, enabled: boolean): Promise<string> {
	switches.append(pi, { enabled });
	// Turning it on also ends a pause of early folding.
	if (enabled) setEarlyFoldingPaused(pi, conversationOf(ctx.sessionManager), false);
	return enabled
		? "smart-reader is on for this conversation: long code files are read as outlines, and old calls are folded."
		: "smart-reader is off for this conversation: reads are left as they are, and nothing more is folded. smart_read still works.";
}

async function saveThreshold(ctx: ExtensionCommandContext, { settings }: Parts, value: string): Promise<string> {
	const { data: threshold, success, error } = thresholdSchema().safeParse(/^\d+$/.test(value) ? Number(value) : value);
	if (!success) throw new Error(`the threshold must be ${error.issues[0]?.message}${value && `, not "${value}"`}`);
	const file = configFiles(PACKAGE_NAME, ctx.cwd).user;
	await updateJsonFile(file, { threshold });
	const { config, sources } = settings(ctx);
	const overridden =
		sources.threshold === file ? "" : `\nIn this project ${sources.threshold} sets it to ${config.threshold}.`;
	return `Threshold: ${plural(threshold, "line")}, saved in ${file}.${overridden}`;
}

const ACTIONS = new Map<string, Action>(
	Object.entries({
		status: {
			description: "Config, cache, what was saved and the last failure",
			run: async (ctx, parts) => (await import("./describe-status.ts")).describeStatus(ctx, parts),
		},
		on: {
			description: "Outline long reads and fold old calls in this conversation",
			run: (ctx, parts) => turnOnOrOff(ctx, parts, true),
		},
		off: {
			description: "Leave reads and calls alone in this conversation",
			run: (ctx, parts) => turnOnOrOff(ctx, parts, false),
		},
		fold: { description: "Fold old calls now", run: (ctx, { history }) => history.fold(ctx) },
		unfold: { description: "Bring back all that is folded", run: (ctx, { history }) => history.unfold(ctx) },
		folds: {
			description: "The record as the model gets it, and when each fold pays back",
			run: (ctx, { history }) => history.showFolds(ctx),
		},
		"what-if": {
			description: "What folding would have saved in your earlier sessions",
			takesValue: true,
			run: (ctx, { history }, value) => history.whatIf(ctx, value),
		},
		"sub-agents": {
			description: "Load smart-reader in pi-subagents' foreground children too: on or off (saved)",
			takesValue: true,
			run: (ctx, { history }, value) => history.subAgents(ctx, value),
		},
		threshold: { description: "Outline files of more than N lines (saved)", takesValue: true, run: saveThreshold },
		clear: {
			description: "Empty the outline cache and the index",
			run: async (_ctx, { reading }) => (await reading.clearCache()) + (await (await storedIndexes()).clearIndexes()),
		},
		project: {
			description: PROJECT_ACTION_DESCRIPTION,
			takesValue: true,
			run: async (ctx, { consent }, value) => void (await consent.runCommand(ctx, value)),
		},
	} satisfies Record<string, Action>),
);

const COMPLETIONS = [...ACTIONS].map(([label, { description, takesValue }]) => ({
	value: takesValue ? `${label} ` : label,
	label,
	description,
}));

export const smartReaderCommand = (parts: Parts): Omit<RegisteredCommand, "name" | "sourceInfo"> => ({
	description:
		"Outlines for long reads, and folds for old calls: status, on, off, fold, unfold, folds, what-if, sub-agents, threshold N, clear, project",
	getArgumentCompletions: (prefix) => completionsOf(COMPLETIONS, prefix),
	async handler(args, ctx) {
		const [name, ...rest] = args.trim().split(/\s+/);
		const action = ACTIONS.get(name?.toLowerCase() || "status");
		if (!action || (rest.length > 0 && !action.takesValue)) {
			return tell(ctx, `smart-reader: "${args.trim()}" is not a command. ${USAGE}`, "error");
		}
		try {
			const outcome = await action.run(ctx, parts, rest.join(" "));
			if (outcome) tell(ctx, outcome);
		} catch (error) {
			tell(ctx, `smart-reader: ${messageOf(error)}. Nothing was changed.`, "error");
		}
	},
});
