// Which files export each name. Millions of names as strings in a Map would take hundreds of megabytes. So each entry
// is one number, made of the name's hash and the file's index, in a sorted array. The few collisions do no harm.
import { countLeading } from "@pi-lean/core/text";

const MAX_FILES = 2 ** 20;

/** 32-bit FNV-1a. With the 20 bits of a file's index, an entry is still a safe integer. */
function hashOf(name: string): number {
	let hash = 0x811c9dc5;
	for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
	return hash >>> 0;
}

/** `file` is an index in the caller's list of files. */
export const exportEntry = (name: string, file: number): number => hashOf(name) * MAX_FILES + file;

export type ExportTable = ReturnType<typeof createExportTable>;

export function createExportTable(unsorted: number[]) {
	const entries = new Float64Array(unsorted).sort();
	/** The summed weight of the references to each entry. */
	const uses = new Float32Array(entries.length);

	/** The position of the entry, or else of the first one above it. */
	function positionOf(name: string, file: number): number {
		const wanted = exportEntry(name, file);
		return countLeading(entries, (entry) => entry < wanted);
	}

	return {
		/** The files that export the name, or none if there are more than `most`. */
		filesWith(name: string, most: number): number[] {
			const withName = entries.subarray(positionOf(name, 0), positionOf(name, MAX_FILES));
			return withName.length === 0 || withName.length > most ? [] : Array.from(withName, (entry) => entry % MAX_FILES);
		},
		addUse(name: string, file: number, weight: number): void {
			const position = positionOf(name, file);
			if (entries[position] === exportEntry(name, file)) uses[position] = (uses[position] ?? 0) + weight;
		},
		usesOf: (name: string, file: number): number => uses[positionOf(name, file)] ?? 0,
	};
}
