import type { Payment } from "../payment.ts";
import type { Miss } from "./cache-miss.ts";
import type { Cause } from "./request.ts";

/** One payment of a session, explained. Its costs are in dollars, or in input tokens' worth if it is not priced. */
export interface Charge {
	kind: "reply" | "warming" | "compaction" | "other";
	model: string;
	payment: Payment;
	causes: Cause[];
	/** What it would have cost without pi-lean, less what it cost. */
	saved: number;
	/** Only a reply has this. */
	request?: {
		miss?: Miss;
		/** It is the first after a fold or an unfold, or after a compaction. */
		isAfterFold: boolean;
		isAfterUnfold: boolean;
		isAfterCompaction: boolean;
		/** Its model was chosen just before it. Otherwise a change of model is a router's doing. */
		isModelChosen: boolean;
		/** pi-smart-reader was there to fold. */
		canFold: boolean;
		level?: string;
		/** pi-auto-thinking chooses the level in this conversation, and whether it caused the miss. */
		isRated: boolean;
		isOurMiss: boolean;
		/** What a miss would have cost, if the cache was only still there because pi had kept it warm. */
		missAvoidedByWarming: number;
	};
}
