import { estimateTokenCount as estimateTokens } from "tokenx";

export { estimateTokens };

const SAMPLE_CHARS = 256;

/** An estimate from evenly spaced samples, whose cost does not grow with the text. */
export function roughTokens(text: string, samples = 8): number {
	if (text.length <= samples * SAMPLE_CHARS) return estimateTokens(text);
	let tokens = 0;
	for (let sample = 0; sample < samples; sample++) {
		const from = Math.floor(((sample + 0.5) * text.length) / samples - SAMPLE_CHARS / 2);
		tokens += estimateTokens(text.slice(from, from + SAMPLE_CHARS));
	}
	return Math.round((tokens * text.length) / (samples * SAMPLE_CHARS));
}
