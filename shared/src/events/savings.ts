import type { EventBus } from "@earendil-works/pi-coding-agent";

const SAVINGS_CHANNEL = "pi-lean/savings/v1";

interface Saving {
	package: string;
	action: string;
	tokensBefore: number;
	tokensAfter: number;
}

export const reportSaving = (events: EventBus, saving: Saving): void => events.emit(SAVINGS_CHANNEL, saving);
