// The channels between packages. A listener may be absent, and load order does not matter.
import type { ExtensionCommandContext, ExtensionContext, SessionProjection } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { fieldsOf } from "../text/index.ts";
import { callback, channel, question } from "./channel.ts";

export { firstAnswer } from "./channel.ts";

const name = () => z.string().check(z.minLength(1), z.maxLength(200));
const amount = () => z.number().check(z.nonnegative());

const context = () => z.custom<ExtensionContext>((value) => "sessionManager" in fieldsOf(value));
const withContext = () => z.object({ ctx: context() });
const commandContext = () => z.custom<ExtensionCommandContext>((value) => "getSystemPromptOptions" in fieldsOf(value));

/** pi-smart-reader or pi-bulk-read showed only part of a file, or folded calls. Sizes are estimated tokens. */
export const savings = channel("pi-lean/savings/v1", () =>
	z.object({
		package: name(),
		action: name(),
		tokensBefore: amount(),
		tokensAfter: amount(),
		/** The model had looked at the file before, so no read was avoided. */
		isRepeat: z.optional(z.boolean()),
	}),
);

/** pi-auto-thinking has rated a prompt. */
export const thinking = channel("pi-lean/thinking/v1", () =>
	z.object({ level: name(), classifier: name(), latencyMs: amount() }),
);

const Affected = z.lazy(() =>
	z.object({
		file: z.string(),
		symbol: z.nullish(z.string()),
		line: z.nullish(z.number()),
		depth: z.nullish(z.number()),
	}),
);

/** Impact mode has answered. The channel's name and payload are the same as pi-impact-analyzer's. */
export const impact = channel("impact_detected", () =>
	z.object({ symbol: z.string(), impact: z.object({ affected: z.array(Affected) }) }),
);

export const UsageAnswer = z.lazy(() =>
	z.array(
		z.object({
			kind: z.string(),
			name: z.string(),
			path: z.optional(z.string()),
			uses: amount(),
			/** Epoch milliseconds. */
			lastUsed: z.optional(z.number()),
			verdict: z.string(),
			isCandidate: z.boolean(),
		}),
	),
);
export type UsageAnswer = z.infer<typeof UsageAnswer>;

/** Asks pi-tool-stats how often each tool and resource was used. The answer is a `UsageAnswer`. */
export const usage = question("pi-lean/usage/v1", () => z.object({}));

type AgentMessage = SessionProjection["messages"][number];

/** The messages that the model would be sent now, and the tool results among them that stand for folded calls. */
export const FoldedRequest = z.lazy(() => {
	const messages = z.custom<AgentMessage[]>(Array.isArray);
	return z.object({ messages, recordResults: messages });
});
export type FoldedRequest = z.infer<typeof FoldedRequest>;

/** Asks pi-smart-reader what the model is sent after folds. The answer is a `FoldedRequest`, or undefined. */
export const foldedRequest = question("pi-lean/folded-request/v1", withContext);

/** Asks pi-smart-reader whether a fold is due before the next request. */
export const comingFold = question("pi-lean/coming-fold/v1", withContext);

/** The size of the request that a new prompt would make now, and whether a fold would be made for it. */
export const NextPromptSize = z.lazy(() => z.object({ tokens: amount(), isFolded: z.boolean() }));
export type NextPromptSize = z.infer<typeof NextPromptSize>;

/** Asks pi-smart-reader for a `NextPromptSize`. */
export const nextPromptSize = question("pi-lean/next-prompt-size/v1", withContext);

/** What pi-xray keeps out of the next request: tools by name, and skills by the path of their file. */
export interface DeferredNow {
	tools: ReadonlySet<string>;
	skills: ReadonlySet<string>;
}

/** Asks which tools and skills are deferred in this conversation. pi-xray calls `respond` at once. */
export const deferredNow = channel("pi-lean/deferred/v1", () =>
	z.object({ ctx: commandContext(), respond: callback<(answer: DeferredNow) => void>() }),
);

/** `call` is the call's number on the branch. `none` removes an earlier mark. */
export const CallMark = z.lazy(() => z.object({ call: z.number(), mark: z.enum(["fold", "pin", "none"]) }));
export type CallMark = z.infer<typeof CallMark>;

/** The numbers of the calls that are never folded, and of those that the next request folds. */
export const MarkedCalls = z.lazy(() => z.object({ pinned: z.array(z.number()), toFold: z.array(z.number()) }));
export type MarkedCalls = z.infer<typeof MarkedCalls>;

/**
 * Has pi-smart-reader mark calls to be pinned or folded. The answer is all the `MarkedCalls`, so an empty list only asks
 * for those. If any mark cannot be applied, the answer rejects and nothing is marked.
 */
export const callMarks = question("pi-lean/mark-calls/v1", () =>
	z.object({ ctx: context(), marks: z.array(CallMark) }),
);
