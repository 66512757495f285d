// The channels between packages. A listener may be absent, and load order does not matter.
import * as v from "valibot";
import { channel } from "./channel.ts";

const Name = v.pipe(v.string(), v.minLength(1), v.maxLength(200));
const Finite = v.pipe(v.number(), v.finite());
const Amount = v.pipe(Finite, v.minValue(0));

export const savings = channel(
	"pi-lean/savings/v1",
	v.object({ package: Name, action: Name, tokensBefore: Amount, tokensAfter: Amount }),
);

export const thinking = channel("pi-lean/thinking/v1", v.object({ level: Name, classifier: Name, latencyMs: Amount }));

const Affected = v.object({
	file: v.string(),
	symbol: v.nullish(v.string()),
	line: v.nullish(Finite),
	depth: v.nullish(Finite),
});

/** The name and shape are pi-impact-analyzer's. */
export const impact = channel(
	"impact_detected",
	v.object({ symbol: v.string(), impact: v.object({ affected: v.array(Affected) }) }),
);

export const UsageAnswer = v.array(
	v.object({
		kind: v.string(),
		name: v.string(),
		path: v.optional(v.string()),
		uses: Amount,
		/** Epoch milliseconds. */
		lastUsed: v.optional(Finite),
		verdict: v.string(),
		isCandidate: v.boolean(),
	}),
);
export type UsageAnswer = v.InferOutput<typeof UsageAnswer>;

type Respond = (answer: Promise<unknown>) => void;

/** Whoever can answer calls `respond` at once, with the promise of a `UsageAnswer`. */
export const usage = channel(
	"pi-lean/usage/v1",
	v.object({ respond: v.custom<Respond>((value) => typeof value === "function") }),
);
