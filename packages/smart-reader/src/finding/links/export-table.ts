// Which files offer each name. There can be millions of names, which as strings in a Map would take hundreds of
// megabytes. So each is a hash, kept in one sorted array with its file's place. The few that collide do no harm.

const PLACES = 2 ** 20;

function hashOf(name: string): number {
	let hash = 0x811c9dc5;
	for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
	return hash >>> 0;
}

/** Add every offer, then `seal`, and only then ask. A file is known by its place in a list. */
export function createOffers() {
	let entries = new Float64Array(1024);
	let count = 0;
	/** How much each entry is used. */
	let uses = new Float32Array();

	/** The position of the first entry that is not below `value`. */
	function firstFrom(value: number): number {
		let [low, high] = [0, count];
		while (low < high) {
			const middle = (low + high) >> 1;
			if ((entries[middle] ?? 0) < value) low = middle + 1;
			else high = middle;
		}
		return low;
	}
	const positionOf = (name: string, place: number) => firstFrom(hashOf(name) * PLACES + place);

	return {
		add(name: string, place: number): void {
			if (count === entries.length) {
				const larger = new Float64Array(2 * count);
				larger.set(entries);
				entries = larger;
			}
			entries[count++] = hashOf(name) * PLACES + place;
		},
		seal(): void {
			entries.subarray(0, count).sort();
			uses = new Float32Array(count);
		},
		/** The files that offer it, or none if they are more than `most`. */
		filesWith(name: string, most: number): number[] {
			const [from, to] = [positionOf(name, 0), positionOf(name, PLACES)];
			return to === from || to - from > most ? [] : Array.from(entries.subarray(from, to), (entry) => entry % PLACES);
		},
		addUse(name: string, place: number, weight: number): void {
			const position = positionOf(name, place);
			if (entries[position] === hashOf(name) * PLACES + place) uses[position] = (uses[position] ?? 0) + weight;
		},
		usesOf: (name: string, place: number): number => uses[positionOf(name, place)] ?? 0,
	};
}

export type Offers = ReturnType<typeof createOffers>;
