// Sizes by the rule that pi itself estimates with. They are worked out here, so that they can be had without pi.
import { fieldsOf } from "../../text/index.ts";

export const CHARS_PER_TOKEN = 4;
const IMAGE_CHARS = 4800;

const lengthOf = (text: unknown): number => (typeof text === "string" ? text.length : 0);

/** The text and images in a message's content. */
export function contentTokens(content: unknown): number {
	let chars = lengthOf(content);
	for (const block of Array.isArray(content) ? content : []) {
		const { type, text } = fieldsOf(block);
		chars += type === "image" ? IMAGE_CHARS : lengthOf(text);
	}
	return chars / CHARS_PER_TOKEN;
}
