// A sub-agent's session usually lies in a folder that is named after its conversation. One that lies elsewhere, or has no
// file, learns its conversation from the parent: through the environment, or in memory if both share a process.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { hasErrorCode } from "@pi-lean/core/text";
import { hasEnded } from "../session-end.ts";

const VARIABLE = "PI_TOOL_STATS_PARENT";
/** pi loads an extension's code anew for each session, so a variable of this module would not be shared. */
const PARENT_KEY = Symbol.for("pi-tool-stats/parent/v1");

interface Parent {
	conversation: string;
	isRunning(): boolean;
}

const processWide: typeof globalThis & { [PARENT_KEY]?: Parent } = globalThis;

const variableFor = (conversation: string): string => `${process.pid} ${conversation}`;

/** Tells the sub-agents that this session starts which conversation they belong to. */
export function handDownConversation(conversation: string, ctx: ExtensionContext): void {
	process.env[VARIABLE] = variableFor(conversation);
	processWide[PARENT_KEY] = { conversation, isRunning: () => !hasEnded(ctx) && !ctx.isIdle() };
}

export function stopHandingDown(conversation: string): void {
	if (process.env[VARIABLE] === variableFor(conversation)) delete process.env[VARIABLE];
	if (processWide[PARENT_KEY]?.conversation === conversation) delete processWide[PARENT_KEY];
}

function isAlive(pid: number): boolean {
	try {
		// The signal 0 only asks whether the process exists.
		return process.kill(pid, 0);
	} catch (error) {
		return hasErrorCode(error, "EPERM");
	}
}

/** A shell that pi has started, such as one in tmux, can keep the variable long after that pi has ended. */
function parentInAnotherProcess(): string | undefined {
	const [, pid, conversation] = /^(\d+) (.+)$/s.exec(process.env[VARIABLE] ?? "") ?? [];
	return pid && Number(pid) !== process.pid && isAlive(Number(pid)) ? conversation : undefined;
}

/** The conversation that has started this session as a sub-agent, if one has. */
export function parentConversation({ mode, hasUI, sessionManager }: ExtensionContext): string | undefined {
	const isSaved = sessionManager.getSessionFile() !== undefined;
	// A person's own conversation has no parent, even in a terminal or an editor that pi has opened.
	const isPersonsOwn = mode === "tui" || (hasUI && isSaved);
	if (isPersonsOwn) return undefined;
	// A program that embeds pi can run unrelated saved sessions side by side, so a saved one must name a parent.
	const mayBeChild = !hasUI && (!isSaved || sessionManager.getHeader()?.parentSession !== undefined);
	const parent = processWide[PARENT_KEY];
	return mayBeChild && parent?.isRunning() ? parent.conversation : parentInAnotherProcess();
}
