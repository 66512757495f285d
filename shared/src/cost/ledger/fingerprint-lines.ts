// A hash of each line of a text, which shows whether a later result repeats an earlier one.

/** Shorter lines, such as a lone bracket, are in every file. */
const SHORTEST_LINE = 9;
/** Of a longer line, only this many characters are looked at. */
const SAMPLES = 120;
const SPACE = 32;
const FNV_PRIME = 16_777_619;

export function fingerprintLines(texts: readonly string[]): Int32Array {
	const fingerprints: number[] = [];
	for (const text of texts) {
		for (let next = 0; next < text.length; ) {
			const lineBreak = text.indexOf("\n", next);
			let start = next;
			let end = lineBreak === -1 ? text.length : lineBreak;
			next = end + 1;
			while (start < end && text.charCodeAt(start) <= SPACE) start++;
			while (start < end && text.charCodeAt(end - 1) <= SPACE) end--;
			if (end - start < SHORTEST_LINE) continue;
			const stride = Math.ceil((end - start) / SAMPLES);
			let hash = end - start;
			for (let at = end - 1; at >= start; at -= stride) hash = Math.imul(hash ^ text.charCodeAt(at), FNV_PRIME);
			// V8 keeps 31 bits without allocating.
			fingerprints.push(hash >> 1);
		}
	}
	return Int32Array.from(fingerprints);
}
