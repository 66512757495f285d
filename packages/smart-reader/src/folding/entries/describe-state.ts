// The line that ends a block of the record: what has been changed so far, and what failed last.
import { normalize } from "node:path";
import { textOf } from "@pi-lean/core/text";
import type { ShownCall } from "../request/shown-calls.ts";
import { changesOf, commandOf } from "./describe-call.ts";
import { type Change, findChanges, removedBy, sideEffectsOf } from "./find-changes.ts";
import { oneLine } from "./quote.ts";
import { troubleIn } from "./summarise-output.ts";

const [LISTED_FILES, LISTED_COMMANDS, NAME_CHARS] = [40, 10, 200];

const STATES: Partial<Record<Change["how"], string>> = { created: "new, ", deleted: "deleted, " };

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

/** The last failure, and whether the same command, or a change to the same file, has gone through since. */
function describeLastFailure(calls: readonly ShownCall[]): string | undefined {
	const aimOf = (shown: ShownCall) => changesOf(shown)[0]?.path ?? commandOf(shown) ?? JSON.stringify(shown.args);
	const at = calls.findLastIndex(hasFailed);
	const failure = calls[at];
	if (!failure) return undefined;
	const retry = calls.slice(at + 1).find((each) => each.call.result && aimOf(each) === aimOf(failure));
	return `Last failure: #${failure.call.number}${retry ? `, which went through as #${retry.call.number}` : ""}`;
}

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
		const removed = shown.call.result?.message.isError === false ? removedBy(commandOf(shown) ?? "") : [];
		const removedPaths = new Set(removed.map(normalize));
		for (const path of removedPaths.size > 0 ? files.keys() : [])
			if (removedPaths.has(normalize(path))) files.set(path, { how: "deleted", call: shown.call.number });
	}
	return files;
}

/** `calls` are all of the conversation's up to the end of the block. */
export function describeState(calls: readonly ShownCall[]): string {
	const files = [...changedFiles(calls)].map(
		([path, { how, call }]) => `${oneLine(path, NAME_CHARS)} (${STATES[how] ?? ""}#${call})`,
	);
	const commands = calls.flatMap((shown) => {
		const effects = shown.call.result ? sideEffectsOf(commandOf(shown) ?? "") : [];
		const outcome = shown.call.result?.message.isError ? " (failed)" : "";
		return effects.length > 0 ? `#${shown.call.number} ${oneLine(effects.join(" + "), NAME_CHARS)}${outcome}` : [];
	});
	const sentences = [
		`As of #${calls.at(-1)?.call.number ?? 0}`,
		`Changed by edits and writes: ${latest(files, LISTED_FILES) || "nothing"}`,
		commands.length > 0 && `Commands that change things include: ${latest(commands, LISTED_COMMANDS)}`,
		describeLastFailure(calls),
	];
	return `[${sentences.filter(Boolean).join(". ")}]`;
}
