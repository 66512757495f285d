// What folding remembers in one load of the extension. All that belongs to a conversation is in its session instead.
import type { Call } from "@pi-lean/core/session";
import type { Feature } from "@pi-lean/core/ui";
import type { Services } from "../state/services.ts";

export const FOLDING: Feature = {
	name: "folding",
	ifItFails: "Requests may be larger and cost more while that lasts.",
};

export const COMPACTING: Feature = {
	name: "compacting",
	ifItFails: "The folds stand, and pi compacts in its own way.",
};

export interface History extends Services {
	/** The compaction that is running is our own. */
	isCompacting: boolean;
	/** The user has been told that `smart_recall` is not active and that the conversation is too long to unfold. */
	hasWarnedOfNoRecall: boolean;
	/** For `before_provider_request`: the calls after the record, and the id of each block's last tool result. */
	lastRequest?: { calls: Call[]; blockEnds: string[] };
}
