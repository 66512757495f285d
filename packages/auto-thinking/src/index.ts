import { rateWithModel } from "./rating/built-in/model.ts";
import weights from "./rating/built-in/weights.json" with { type: "json" };

let decoded: Int8Array | undefined;

/** How much thinking a prompt needs, by the built-in model. `keep` is for one that only continues. */
export function classifyPrompt(text: string): "keep" | "low" | "medium" | "high" | "xhigh" {
	if (typeof text !== "string") throw new TypeError(`classifyPrompt takes a string, not ${typeof text}`);
	decoded ??= new Int8Array(Buffer.from(weights.base64, "base64"));
	return rateWithModel({ weights: decoded, scale: weights.scale }, text);
}
