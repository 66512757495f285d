// An entry on its way from the worker. As a list, its JSON is half as long and much quicker to write and read.
import type { Entry, EntryKind } from "./entry.ts";

export type PackedEntry = [
	kind: EntryKind,
	path: string[],
	aliases: string[][],
	signature: string,
	brief: string,
	startLine: number,
	endLine: number,
	sourceFrom: number,
	sourceTo: number,
	sourceStartLine: number,
	members: PackedEntry[],
	flags: number,
];

const [INLINE, IS_LOCAL, SHOWS_LOCALS] = [1, 2, 4];

export function packEntry(entry: Entry): PackedEntry {
	const { kind, path, aliases, signature, brief, startLine, endLine, source, members } = entry;
	const flags = (entry.inline ? INLINE : 0) | (entry.isLocal ? IS_LOCAL : 0) | (entry.showsLocals ? SHOWS_LOCALS : 0);
	return [
		kind,
		path,
		aliases,
		signature,
		brief,
		startLine,
		endLine,
		source.from,
		source.to,
		source.startLine,
		members.map(packEntry),
		flags,
	];
}

export function unpackEntry(packed: PackedEntry): Entry {
	const [kind, path, aliases, signature, brief, startLine, endLine, from, to, sourceStartLine, members, flags] = packed;
	const source = { from, to, startLine: sourceStartLine };
	const inline = (flags & INLINE) !== 0;
	const entry: Entry = {
		kind,
		path,
		aliases,
		signature,
		brief,
		startLine,
		endLine,
		source,
		members: members.map(unpackEntry),
		inline,
	};
	if (flags & IS_LOCAL) entry.isLocal = true;
	if (flags & SHOWS_LOCALS) entry.showsLocals = true;
	return entry;
}
