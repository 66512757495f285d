import type { ExtensionCommandContext, RegisteredCommand } from "@earendil-works/pi-coding-agent";
import { conversationOf } from "@pi-lean/core/session";
import { configFiles, PROJECT_ACTION_DESCRIPTION, updateJsonFile } from "@pi-lean/core/settings";
import { messageOf, plural } from "@pi-lean/core/text";
import { completionsOf, tell } from "@pi-lean/core/ui";
import type { HistoryCommands } from "../history/index.ts";
import { PACKAGE_NAME, Threshold } from "../state/config.ts";
import type { Runtime } from "../state/runtime.ts";

const USAGE = "Use /smart-reader status | on | off | fold | unfold | folds | what-if | threshold N | clear | project";

interface Action {
	description: string;
	takesValue?: boolean;
	/** Returns what to tell the user, unless it has told them itself, or throws. */
	run(
		ctx: ExtensionCommandContext,
		runtime: Runtime,
		value: string,
		history: HistoryCommands,
	): Promise<string | undefined>;
}

async function turn(ctx: ExtensionCommandContext, { pi }: Runtime, enabled: boolean): Promise<string> {
	const { pauseEarlyFolding, switches } = await import("../state/conversation.ts");
	switches.append(pi, { enabled });
	if (enabled) pauseEarlyFolding(pi, conversationOf(ctx.sessionManager), false);
	return enabled
		? "smart-reader is on for this conversation: long code files are read as outlines, and old calls are folded."
		: "smart-reader is off for this conversation: reads are left as they are, and nothing more is folded. smart_read still works.";
}

async function saveThreshold(ctx: ExtensionCommandContext, runtime: Runtime, value: string): Promise<string> {
	const { data: threshold, success, error } = Threshold.safeParse(/^\d+$/.test(value) ? Number(value) : value);
	if (!success) throw new Error(`the threshold must be ${error.issues[0]?.message}${value && `, not "${value}"`}`);
	const file = configFiles(PACKAGE_NAME, ctx.cwd).user;
	await updateJsonFile(file, { threshold });
	const { config, sources } = runtime.settings(ctx);
	const overridden =
		sources.threshold === file ? "" : `\nIn this project ${sources.threshold} sets it to ${config.threshold}.`;
	return `Threshold: ${plural(threshold, "line")}, saved in ${file}.${overridden}`;
}

async function clearCache(): Promise<string> {
	const { outlineCache } = await import("@pi-lean/core/outline");
	const { entries } = outlineCache.stats();
	outlineCache.clear();
	const indexes = await (await import("../finding/in-pi/describe-index.ts")).clearIndexes();
	return `Outline cache cleared: ${plural(entries, "entry", "entries")} removed.${indexes}`;
}

const ACTIONS = new Map<string, Action>(
	Object.entries({
		status: {
			description: "Config, cache, what was saved and the last failure",
			run: async (ctx, runtime, _value, history) =>
				(await import("./describe-status.ts")).describeStatus(ctx, runtime, await history.describeStatus(ctx)),
		},
		on: {
			description: "Outline long reads and fold old calls in this conversation",
			run: (ctx, runtime) => turn(ctx, runtime, true),
		},
		off: {
			description: "Leave reads and calls alone in this conversation",
			run: (ctx, runtime) => turn(ctx, runtime, false),
		},
		fold: { description: "Fold old calls now", run: (ctx, _runtime, _value, history) => history.fold(ctx) },
		unfold: {
			description: "Bring back all that is folded",
			run: (ctx, _runtime, _value, history) => history.unfold(ctx),
		},
		folds: {
			description: "The record as the model gets it, and when each fold pays back",
			run: (ctx, _runtime, _value, history) => history.showFolds(ctx),
		},
		"what-if": {
			description: "What folding would have saved in your earlier sessions",
			takesValue: true,
			run: (ctx, _runtime, value, history) => history.whatIf(ctx, value),
		},
		threshold: { description: "Outline files of more than N lines (saved)", takesValue: true, run: saveThreshold },
		clear: { description: "Empty the outline cache and the index", run: clearCache },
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

export const smartReaderCommand = (
	runtime: Runtime,
	history: HistoryCommands,
): Omit<RegisteredCommand, "name" | "sourceInfo"> => ({
	description:
		"Outlines for long reads, and folds for old calls: status, on, off, fold, unfold, folds, what-if, threshold N, clear, project",
	getArgumentCompletions: (prefix) => completionsOf(COMPLETIONS, prefix),
	async handler(args, ctx) {
		const [name, ...rest] = args.trim().split(/\s+/);
		const action = ACTIONS.get(name?.toLowerCase() || "status");
		if (!action || (rest.length > 0 && !action.takesValue)) {
			return tell(ctx, `smart-reader: "${args.trim()}" is not a command. ${USAGE}`, "error");
		}
		try {
			const outcome = await action.run(ctx, runtime, rest.join(" "), history);
			if (outcome) tell(ctx, outcome);
		} catch (error) {
			tell(ctx, `smart-reader: ${messageOf(error)}. Nothing was changed.`, "error");
		}
	},
});
