// Finding code in a project: the map, a symbol's definition and its impact. All three come from the index.
// The work is imported on first use, so that pi's start-up does not pay for it.
import type { Call } from "../replies/call.ts";
import type { Target } from "../replies/printed-calls.ts";
import type { Options } from "../request.ts";
import type { Services } from "../state/services.ts";
import { withoutUnshownReads } from "./in-pi/unshown-reads.ts";

export type { Found, Match } from "./lookup/answer-lookup.ts";

const lookUp = () => import("./in-pi/look-up.ts");
const indexes = () => import("./in-pi/describe-index.ts");

/** Returns the feature's part of `smart_read` and of `/smart-reader`. Files and folders are absolute paths. */
export function registerFinding({ pi }: Services) {
	pi.on("message_end", withoutUnshownReads);
	return {
		map: async (folder: string, target: Target, options: Options, call: Call) =>
			(await import("./in-pi/map-mode.ts")).answerMap(folder, target, options, call),
		impact: async (file: string, target: Target, options: Options, call: Call) =>
			(await import("./in-pi/impact-mode.ts")).answerImpact(file, target, options, call),
		lookUpInFolder: async (folder: string, names: string[], target: Target, options: Options, call: Call) =>
			(await lookUp()).lookUpInFolder(folder, names, target, options, call),
		lookUpImports: async (file: string, names: string[], options: Options, call: Call) =>
			(await lookUp()).lookUpImports(file, names, options, call),
		describeIndexes: async () => (await indexes()).describeIndexes(),
		clearIndexes: async () => (await indexes()).clearIndexes(),
	};
}

export type Finding = ReturnType<typeof registerFinding>;
