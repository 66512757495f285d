import type { EventBus } from "@earendil-works/pi-coding-agent";
import type * as z from "zod/mini";
import { parsedAs } from "../text/index.ts";

/** Typed `emit` and `on` for one channel. A payload that fails the schema is ignored, and extra fields are dropped. */
export function channel<Payload>(name: string, schema: z.ZodMiniType<Payload>) {
	return {
		emit: (events: EventBus, payload: Payload): void => events.emit(name, payload),
		on(events: EventBus, listener: (payload: Payload) => unknown): void {
			events.on(name, (payload) => {
				const data = parsedAs(schema, payload);
				if (data !== undefined) listener(data);
			});
		},
	};
}
