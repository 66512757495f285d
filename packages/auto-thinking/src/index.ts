// The library: the built-in classifier, which runs without pi.
import { classify } from "./rating/built-in/classify.ts";

/** How much thinking a prompt needs, by the built-in classifier. `keep` is for a prompt that only says to go on. */
export function classifyPrompt(text: string): "keep" | "low" | "medium" | "high" | "xhigh" {
	if (typeof text !== "string") throw new TypeError(`classifyPrompt takes a string, not ${typeof text}`);
	return classify(text).rating;
}
