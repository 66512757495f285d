// The channels between packages. A listener may be absent, and load order does not matter.
import * as z from "zod/mini";
import { channel } from "./channel.ts";

const Name = z.string().check(z.minLength(1), z.maxLength(200));
const Amount = z.number().check(z.minimum(0));

export const savings = channel(
	"pi-lean/savings/v1",
	z.object({ package: Name, action: Name, tokensBefore: Amount, tokensAfter: Amount }),
);

export const thinking = channel("pi-lean/thinking/v1", z.object({ level: Name, classifier: Name, latencyMs: Amount }));

const Affected = z.object({
	file: z.string(),
	symbol: z.optional(z.nullable(z.string())),
	line: z.optional(z.nullable(z.number())),
	depth: z.optional(z.nullable(z.number())),
});

/** The name and shape are pi-impact-analyzer's. */
export const impact = channel(
	"impact_detected",
	z.object({ symbol: z.string(), impact: z.object({ affected: z.array(Affected) }) }),
);

export const UsageAnswer = z.array(
	z.object({
		kind: z.string(),
		name: z.string(),
		path: z.optional(z.string()),
		uses: Amount,
		/** Epoch milliseconds. */
		lastUsed: z.optional(z.number()),
		verdict: z.string(),
		isCandidate: z.boolean(),
	}),
);
export type UsageAnswer = z.infer<typeof UsageAnswer>;

type Respond = (answer: Promise<unknown>) => void;

/** Whoever can answer calls `respond` at once, with the promise of a `UsageAnswer`. */
export const usage = channel(
	"pi-lean/usage/v1",
	z.object({ respond: z.custom<Respond>((value) => typeof value === "function") }),
);
