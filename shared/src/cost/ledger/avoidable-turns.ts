// Which replies took a turn that did no new work: those that retry a failed edit, and those that poll.
import type { CallStep, LedgerStep, ReplyStep } from "./step.ts";

export type AvoidableTurn = "retried edits" | "polling";

export interface TurnState {
	/** The latest reply's calls, unless a prompt has come since. */
	calls: readonly CallStep[];
	/** The files that the latest reply with edits failed to edit, as the model spelt them. */
	failedFiles: readonly string[];
}

export const NO_TURN: TurnState = { calls: [], failedFiles: [] };

const changedFiles = (calls: readonly CallStep[]): string[] => calls.flatMap(({ changes }) => changes ?? []);

/** Whether the calls edit only files whose last edit failed or, with no edits, only read such files again. */
function retriesEdit({ failedFiles }: TurnState, calls: readonly CallStep[]): boolean {
	const changed = changedFiles(calls);
	const files = changed.length > 0 ? changed : calls.map(({ reads }) => reads?.path);
	return files.every((file) => file !== undefined && failedFiles.includes(file));
}

const repeatsCommands = (turn: TurnState, calls: readonly CallStep[]): boolean =>
	calls.length === turn.calls.length &&
	calls.every(({ commandHash }, index) => commandHash && commandHash === turn.calls[index]?.commandHash);

export function avoidableTurnOf(turn: TurnState, { calls, hasFailed }: ReplyStep): AvoidableTurn | undefined {
	if (hasFailed || calls.length === 0) return undefined;
	if (retriesEdit(turn, calls)) return "retried edits";
	return repeatsCommands(turn, calls) ? "polling" : undefined;
}

/** Whether the latest reply sent a shell command after an edit or write, and no edit failed. That can save a turn. */
export function hasEditedAndChecked({ calls, failedFiles }: TurnState): boolean {
	const firstChange = calls.findIndex(({ changes }) => changes !== undefined);
	return firstChange !== -1 && failedFiles.length === 0 && calls.slice(firstChange).some((call) => call.commandHash);
}

export function turnAfter(turn: TurnState, step: LedgerStep): TurnState {
	const isPrompt = step.type === "words";
	if (isPrompt) return NO_TURN;
	if (step.type === "reply" && !step.hasFailed)
		return { calls: step.calls, failedFiles: changedFiles(step.calls).length > 0 ? [] : turn.failedFiles };
	if (step.type !== "result" || step.tool !== "edit" || !step.isError) return turn;
	const file = turn.calls.find(({ id }) => id === step.callId)?.changes;
	return file === undefined ? turn : { ...turn, failedFiles: [...turn.failedFiles, file] };
}
