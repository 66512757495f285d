import type { JsonObject } from "@earendil-works/pi-ai";
import { messageOf } from "@pi-lean/core/text";
import { keepDetails } from "./keep-details.ts";
import type { Services } from "./services.ts";

export interface Runtime extends Services {
	background: { cwd?: string; waiting: Set<string>; made: Set<string> };
	records: { set(toolCallId: string, fields: JsonObject): void };
	noteFailure(path: unknown, cause: unknown): void;
}

export function createRuntime(services: Services): Runtime {
	return {
		...services,
		background: { waiting: new Set(), made: new Set() },
		records: { set: keepDetails(services.pi) },
		noteFailure(path, cause) {
			services.failures.last = `${String(path)}: ${messageOf(cause)}`;
		},
	};
}
