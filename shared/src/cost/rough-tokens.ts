// Estimates that look at the kind of text, and so are nearer the truth than `CHARS_PER_TOKEN`.
import { estimateTokenCount as estimateTokens } from "tokenx";

export { estimateTokens };

const SAMPLE_CHARS = 256;

/** Estimates tokens from evenly spaced samples, so that a long text takes no more time than a short one. */
export function roughTokens(text: string, samples = 8): number {
	if (text.length <= samples * SAMPLE_CHARS) return estimateTokens(text);
	let tokens = 0;
	for (let sample = 0; sample < samples; sample++) {
		const from = Math.floor(((sample + 0.5) * text.length) / samples - SAMPLE_CHARS / 2);
		tokens += estimateTokens(text.slice(from, from + SAMPLE_CHARS));
	}
	return Math.round((tokens * text.length) / (samples * SAMPLE_CHARS));
}
