// The line that ends a block of the record: what has been changed so far, and what failed last.
import { textOf } from "@pi-lean/core/text";
import type { ShownCall } from "../request/shown-calls.ts";
import { changesOf, commandOf } from "./describe-call.ts";
import { type Change, findChanges, sideEffectsOf } from "./find-changes.ts";
import { oneLine } from "./quote.ts";
import { troubleIn } from "./summarise-output.ts";

const [LISTED_FILES, LISTED_COMMANDS, NAME_CHARS] = [40, 10, 200];

const STATES: Record<Change["how"], string> = { created: "new, ", deleted: "deleted, ", changed: "", written: "" };

/** Also those of the calls that a script made, which pi keeps on its result. */
function changesMadeBy(shown: ShownCall): Change[] {
	const { result } = shown.call;
	const nested = (result?.message.nestedCalls?.calls ?? []).filter(({ status }) => status === "ok");
	const isAsStored = shown.content === result?.message.content;
	return [
		...(result && !result.message.isError ? changesOf(shown) : []),
		...(isAsStored ? nested.flatMap(({ name, arguments: args }) => findChanges(name, args ?? {})) : []),
	];
}

const hasFailed = (shown: ShownCall): boolean =>
	shown.call.result?.message.isError || (commandOf(shown) !== undefined && troubleIn(textOf(shown.content)).length > 0);

const latest = (items: string[], most: number): string =>
	[...(items.length > most ? [`${items.length - most} earlier`] : []), ...items.slice(-most)].join(", ");

/** In the order of their last changes. */
export function changedFiles(calls: readonly ShownCall[]): Map<string, { how: Change["how"]; call: number }> {
	const files = new Map<string, { how: Change["how"]; call: number }>();
	for (const shown of calls) {
		for (const { path, how } of changesMadeBy(shown)) {
			const isStillNew = how !== "deleted" && files.get(path)?.how === "created";
			files.delete(path);
			files.set(path, { how: isStillNew ? "created" : how, call: shown.call.number });
		}
	}
	return files;
}

/** `calls` are all of the conversation's up to the end of the block. */
export function describeState(calls: readonly ShownCall[]): string {
	const files = [...changedFiles(calls)].map(
		([path, { how, call }]) => `${oneLine(path, NAME_CHARS)} (${STATES[how]}#${call})`,
	);
	const commands = calls.flatMap((shown) => {
		const effects = shown.call.result ? sideEffectsOf(commandOf(shown) ?? "") : [];
		return effects.length > 0 ? `#${shown.call.number} ${oneLine(effects.join(" + "), NAME_CHARS)}` : [];
	});
	const failure = calls.findLast(hasFailed);
	const sentences = [
		`As of #${calls.at(-1)?.call.number ?? 0}`,
		`Changed by edits and writes: ${latest(files, LISTED_FILES) || "nothing"}`,
		commands.length > 0 && `Commands that change things include: ${latest(commands, LISTED_COMMANDS)}`,
		failure && `Last failure: #${failure.call.number}`,
	];
	return `[${sentences.filter(Boolean).join(". ")}]`;
}
