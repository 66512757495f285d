import { clamp } from "es-toolkit";
import { fieldsOf } from "../text/index.ts";

/** pi's own rule for estimating tokens. It is quick, but too low on listings and on Chinese, Japanese and Korean. */
export const CHARS_PER_TOKEN = 4;
/** In code and listings, a token holds only this share of `CHARS_PER_TOKEN`. */
const DENSE_TEXT_SHARE = 0.75;
/** pi's estimate for an image. */
export const IMAGE_TOKENS = 1200;
/** pi's default `reserveTokens`: it compacts when less of the window than this is free. */
export const RESERVED_TOKENS = 16_384;
/** pi states prices in dollars for this many tokens. */
export const TOKENS_PER_PRICE = 1e6;

/** How many characters can be relied on to fit in a number of tokens. */
export const charsThatFit = (tokens: number): number => tokens * CHARS_PER_TOKEN * DENSE_TEXT_SHARE;

const textTokens = (text: unknown): number => (typeof text === "string" ? text.length / CHARS_PER_TOKEN : 0);

/** Estimates the tokens of the text and images in a message's content, by pi's rule. */
export function contentTokens(content: unknown): number {
	let tokens = textTokens(content);
	if (!Array.isArray(content)) return tokens;
	for (const block of content) {
		const { type, text } = fieldsOf(block);
		tokens += type === "image" ? IMAGE_TOKENS : textTokens(text);
	}
	return tokens;
}

/** Bounds on how far the provider's counts may correct an estimate. */
const MIN_SCALE = 0.5;
const MAX_SCALE = 4;
/** Added to both sides of the ratio, so that the first small turns, mostly message overhead, cannot skew the scale. */
const STEADYING_TOKENS = 1000;

/**
 * The "scale": the provider's tokens for each estimated one. The argument says how much a conversation's requests have
 * grown, as the provider counted and as estimated.
 */
export const scaleOfGrowth = ({ counted, estimated }: { counted: number; estimated: number }): number =>
	clamp((counted + STEADYING_TOKENS) / (estimated + STEADYING_TOKENS), MIN_SCALE, MAX_SCALE);
