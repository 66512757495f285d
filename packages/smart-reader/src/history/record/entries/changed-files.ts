// The files that a conversation's calls are known to have changed.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { type Change, fileEffectsOf, findChanges, stepsOfCall } from "@pi-lean/core/commands";
import { displayPath } from "@pi-lean/core/files";
import type { Conversation } from "@pi-lean/core/session";
import { expandPath } from "@pi-lean/core/text";
import { changesSeenIn } from "../../calls/seen-changes.ts";
import type { ShownCall } from "../../calls/shown-calls.ts";
import { changesOf } from "./describe-call.ts";

export interface ChangedFile {
	how: Change["how"];
	/** The number of the last call that changed the file. */
	call: number;
	/** A later command that would have removed or moved the file, where the disk did not show whether it did. */
	maybeRemovedBy?: number;
}

/** The changes seen on the disk, and those in the arguments of successful edits and writes, including a script's. */
function changesMadeBy(conversation: Conversation, shown: ShownCall): Pick<Change, "path" | "how">[] {
	const { call, args, content } = shown;
	if (!call.result) return [];
	const { isError, nestedCalls } = call.result.message;
	const own = isError ? [] : changesOf(shown);
	// Another extension may have redacted a path, which the nested calls or the changes seen on the disk would reveal.
	const isAltered = args !== call.args || content !== call.result.message.content;
	if (isAltered) return own;
	const nested = (nestedCalls?.calls ?? [])
		.filter(({ status }) => status === "ok")
		.flatMap(({ name, arguments: nestedArgs }) => findChanges(name, nestedArgs ?? {}));
	return [...own, ...nested, ...changesSeenIn(conversation, call)];
}

const isAtOrUnder = (path: string, outer: string): boolean => `${path}/`.startsWith(outer.replace(/\/?$/, "/"));

/** The changed files by their paths from the working folder, in the order of their last changes. */
export function changedFiles(conversation: Conversation, calls: readonly ShownCall[]): Map<string, ChangedFile> {
	const { cwd } = conversation;
	const nameOf = (path: string) => displayPath(expandPath(path, cwd), resolve(cwd)) + (path.endsWith("/") ? "/" : "");
	const files = new Map<string, ChangedFile>();
	for (const shown of calls) {
		const call = shown.call.number;
		const removals = stepsOfCall(shown.args)
			.flatMap(fileEffectsOf)
			.filter(({ how }) => how === "remove");
		for (const removed of removals.map(({ path }) => nameOf(path)))
			for (const [name, file] of files) if (isAtOrUnder(name, removed)) file.maybeRemovedBy = call;
		for (const { path, how } of changesMadeBy(conversation, shown)) {
			const name = nameOf(path);
			const isStillNew = how !== "deleted" && files.get(name)?.how === "created";
			const replaced = how === "deleted" ? [...files.keys()].filter((each) => isAtOrUnder(each, name)) : [name];
			for (const each of replaced) files.delete(each);
			files.set(name, { how: isStillNew ? "created" : how, call });
		}
	}
	return files;
}

/**
 * The remark after a file in a closing line, such as "new, #12" or "#12, gone since". With `cwd`, the disk is checked.
 * `contradictsLastChange` is set if the file is, or may be, no longer as its last known change left it.
 */
export function remarkOn(path: string, { how, call, maybeRemovedBy }: ChangedFile, cwd: string | undefined) {
	const exists = cwd === undefined ? undefined : existsSync(resolve(cwd, path));
	if (how === "deleted")
		return { text: `deleted, #${call}${exists ? ", but there again" : ""}`, contradictsLastChange: exists };
	if (exists === false) return { text: `#${call}, gone since`, contradictsLastChange: true };
	const doubt = exists === undefined && maybeRemovedBy !== undefined ? `, maybe removed by #${maybeRemovedBy}` : "";
	return { text: `${how === "created" ? "new, " : ""}#${call}${doubt}`, contradictsLastChange: doubt !== "" };
}
