// A hash of each line of a text, which shows whether a later result repeats an earlier one.

/** Shorter lines, such as a lone bracket, are in every file, so they are skipped. */
const SHORTEST_LINE = 9;
const SPACE = 32;
const FNV_PRIME = 16_777_619;

export function fingerprintLines(texts: readonly string[]): Int32Array {
	const fingerprints: number[] = [];
	for (const text of texts) {
		if (text.length < SHORTEST_LINE) continue;
		// One byte for each character, so that four characters can be hashed at a time.
		const bytes = Buffer.from(text, "latin1");
		const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
		for (let next = 0; next < text.length; ) {
			const lineBreak = text.indexOf("\n", next);
			let start = next;
			let end = lineBreak === -1 ? text.length : lineBreak;
			next = end + 1;
			while (start < end && text.charCodeAt(start) <= SPACE) start++;
			while (start < end && text.charCodeAt(end - 1) <= SPACE) end--;
			if (end - start < SHORTEST_LINE) continue;
			let hash = end - start;
			// The last four characters may overlap those before them, so that nothing past the line's end is read.
			for (let at = start; at < end; at += 4)
				hash = Math.imul(hash ^ (hash >>> 15) ^ data.getInt32(Math.min(at, end - 4), true), FNV_PRIME);
			// Cut to 31 bits, which V8 stores as a small integer without allocating.
			fingerprints.push((hash ^ (hash >>> 15)) >> 1);
		}
	}
	return new Int32Array(fingerprints);
}
