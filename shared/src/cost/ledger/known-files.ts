// What the model has seen of each file, on each branch.
import { posix } from "node:path";
import type { ViewWithOrigin } from "../../session/index.ts";
import { typedSpelling } from "../../text/index.ts";
import { type BranchMap, getOnBranch, setOnBranch } from "./branch-map.ts";

/** Of files with the same name, such as `index.ts`, only this many are remembered. */
const MAX_NAMESAKES = 100;

interface KnownFile {
	path: string;
	/** The session entry of the latest result that showed the file. */
	seenAt?: number;
	/** The model has changed the file since. */
	isChanged?: boolean;
	/** Plain pi's context would have all of the file. */
	isWhole?: boolean;
	/** The view given in place of a full read, and the tokens credited as saved. `isOpen` until a full read follows. */
	avoided?: { view: ViewWithOrigin; credited: number; isOpen: boolean };
}

/** Keyed by base name. */
export type KnownFiles = BranchMap<string, readonly KnownFile[]>;

const endsWith = (path: string, tail: string) => `/${path}`.endsWith(tail.startsWith("/") ? tail : `/${tail}`);

/** Finds a file by path suffix, since a view holds the real path and a call holds whatever the model typed. */
export function findFile(files: KnownFiles, typed: string): [KnownFile, update: (changes: Partial<KnownFile>) => void] {
	// pi 1.10 drops a leading `@` and pi 1.11 keeps it, so `@src/a.ts` and `src/a.ts` count as the same path.
	const spelt = typedSpelling(typed)
		.replaceAll("\\", "/")
		.replace(/(?<=^|\/)@/g, "");
	// A leading `~/` or `../` says nothing about how the path ends.
	const path = posix.normalize(spelt.replace(/^~\//, "")).replace(/^(?:\.\.\/)+/, "");
	const name = posix.basename(path);
	const namesakes = getOnBranch(files, name) ?? [];
	const known = namesakes.find((file) => endsWith(file.path, path) || endsWith(path, file.path));
	function update(changes: Partial<KnownFile>): void {
		const file = { ...known, ...changes, path: known && known.path.length > path.length ? known.path : path };
		const all = known ? namesakes.map((each) => (each === known ? file : each)) : [...namesakes, file];
		setOnBranch(files, [name], all.slice(-MAX_NAMESAKES));
	}
	return [known ?? { path }, update];
}
