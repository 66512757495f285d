// The channels between packages. A listener may be absent, and load order does not matter.
import type { ExtensionCommandContext, ExtensionContext, SessionProjection } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { fieldsOf } from "../text/index.ts";
import { channel } from "./channel.ts";

const name = () => z.string().check(z.minLength(1), z.maxLength(200));
const amount = () => z.number().check(z.nonnegative());

const callback = <Callback>() => z.custom<Callback>((value) => typeof value === "function");
const context = () => z.custom<ExtensionContext>((value) => "sessionManager" in fieldsOf(value));
const commandContext = () => z.custom<ExtensionCommandContext>((value) => "getSystemPromptOptions" in fieldsOf(value));

/** A reader has shown less than a whole file, or has folded calls. Sizes are estimated tokens. */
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

type Respond = (answer: Promise<unknown>) => void;

/**
 * Asks how often each tool and resource was used. pi-tool-stats calls `respond` at once, with a promise of a
 * `UsageAnswer`.
 */
export const usage = channel("pi-lean/usage/v1", () => z.object({ respond: callback<Respond>() }));

type AgentMessage = SessionProjection["messages"][number];

export interface FoldedRequest {
	/** What the model would be sent now. */
	messages: AgentMessage[];
	/** The results among them that hold the record of the folds. */
	recordResults: AgentMessage[];
}

/** Asks what the model is sent after folds, which pi itself does not know. pi-smart-reader calls `respond` at once. */
export const foldedRequest = channel("pi-lean/folded-request/v1", () =>
	z.object({
		ctx: context(),
		respond: callback<(answer: Promise<FoldedRequest | undefined>) => void>(),
	}),
);

/**
 * Asks whether a fold is due before the next request. pi-smart-reader calls `respond` at once, with a promise of a
 * boolean.
 */
export const comingFold = channel("pi-lean/coming-fold/v1", () =>
	z.object({ ctx: context(), respond: callback<Respond>() }),
);

/** The size of the request that a new prompt would make now, and whether a fold would be made for it. */
export const NextPromptSize = z.lazy(() => z.object({ tokens: amount(), isFolded: z.boolean() }));
export type NextPromptSize = z.infer<typeof NextPromptSize>;

/** pi-smart-reader calls `respond` at once, with a promise of a `NextPromptSize`. */
export const nextPromptSize = channel("pi-lean/next-prompt-size/v1", () =>
	z.object({ ctx: context(), respond: callback<Respond>() }),
);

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
 * Marks calls to be pinned or folded. pi-smart-reader calls `respond` at once, with a promise of `MarkedCalls`. If any
 * mark cannot be applied, the promise rejects and nothing is marked. An empty list of marks only asks for the present
 * state.
 */
export const callMarks = channel("pi-lean/mark-calls/v1", () =>
	z.object({ ctx: context(), marks: z.array(CallMark), respond: callback<Respond>() }),
);
