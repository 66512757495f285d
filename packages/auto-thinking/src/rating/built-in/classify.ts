// The built-in classifier, with the weights that the package ships.
import { inflateSync } from "node:zlib";
import { type Classification, classifyWith } from "./classify-with.ts";
import kindWeights from "./kind-weights.json" with { type: "json" };
import type { LinearModel } from "./linear-model.ts";
import ratingWeights from "./rating-weights.json" with { type: "json" };

const decode = ({ base64, scale }: typeof ratingWeights): LinearModel => ({
	weights: new Int8Array(inflateSync(Buffer.from(base64, "base64"))),
	scale,
});

const MODELS = { rating: decode(ratingWeights), kind: decode(kindWeights) };

export const classify = (text: string): Classification => classifyWith(MODELS, text);
