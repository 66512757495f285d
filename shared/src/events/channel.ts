import type { EventBus } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { parsedAs } from "../text/index.ts";

/**
 * Typed `emit` and `on` for one channel. A payload that fails the schema is ignored, and extra fields are dropped.
 * @__NO_SIDE_EFFECTS__ lets the bundler drop the channels that a package does not use.
 */
export function channel<Payload>(name: string, buildSchema: () => z.ZodMiniType<Payload>) {
	const schema = z.lazy(buildSchema);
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
