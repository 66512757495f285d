// Which files export each name. Millions of names as strings in a Map would take hundreds of megabytes. So each entry
// is one number, made of the name's hash and the file's index, in a sorted array. The few collisions do no harm.

const MAX_FILES = 2 ** 20;

function hashOf(name: string): number {
	let hash = 0x811c9dc5;
	for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
	return hash >>> 0;
}

/**
 * Call `add` for every export, then `seal`, and only then the other methods. A file is identified by its index in a
 * list.
 */
export function createExportTable() {
	let entries = new Float64Array(1024);
	let count = 0;
	/** How much each entry is used. */
	let uses = new Float32Array();

	/** The position of the first entry that is not below `value`. */
	function firstFrom(value: number): number {
		let low = 0;
		let high = count;
		while (low < high) {
			const middle = (low + high) >> 1;
			if ((entries[middle] ?? 0) < value) low = middle + 1;
			else high = middle;
		}
		return low;
	}
	const positionOf = (name: string, file: number) => firstFrom(hashOf(name) * MAX_FILES + file);

	return {
		add(name: string, file: number): void {
			if (count === entries.length) {
				const larger = new Float64Array(2 * count);
				larger.set(entries);
				entries = larger;
			}
			entries[count++] = hashOf(name) * MAX_FILES + file;
		},
		seal(): void {
			entries.subarray(0, count).sort();
			uses = new Float32Array(count);
		},
		/** The files that export the name, or none if there are more than `most`. */
		filesWith(name: string, most: number): number[] {
			const from = positionOf(name, 0);
			const to = positionOf(name, MAX_FILES);
			return to === from || to - from > most
				? []
				: Array.from(entries.subarray(from, to), (entry) => entry % MAX_FILES);
		},
		addUse(name: string, file: number, weight: number): void {
			const position = positionOf(name, file);
			if (entries[position] === hashOf(name) * MAX_FILES + file) uses[position] = (uses[position] ?? 0) + weight;
		},
		usesOf: (name: string, file: number): number => uses[positionOf(name, file)] ?? 0,
	};
}

export type ExportTable = ReturnType<typeof createExportTable>;
