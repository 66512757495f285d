import type { EventBus } from "@earendil-works/pi-coding-agent";
import { once } from "es-toolkit";
import * as z from "zod/mini";
import { parsedAs } from "../text/index.ts";

/** Typed `emit` and `on` for one channel. A payload that fails the schema is ignored, and extra fields are dropped. */
export function channel<Payload>(name: string, buildSchema: () => z.ZodMiniType<Payload>) {
	const schema = once(buildSchema);
	return {
		emit: (events: EventBus, payload: Payload): void => events.emit(name, payload),
		on(events: EventBus, listener: (payload: Payload) => unknown): void {
			events.on(name, (payload) => {
				const data = parsedAs(schema(), payload);
				if (data !== undefined) listener(data);
			});
		},
	};
}

export const callback = <Callback>() => z.custom<Callback>((value) => typeof value === "function");

/** A channel whose payload also carries `respond`, which a listener calls at once with the promise of its answer. */
export function question<Fields extends object>(name: string, buildSchema: () => z.ZodMiniType<Fields>) {
	const Responding = () => z.object({ respond: callback<(answer: Promise<unknown>) => void>() });
	const { emit, on } = channel(name, () => z.intersection(buildSchema(), Responding()));
	return {
		/** Returns each listener's answer, unchecked. There are none if the package that answers is absent. */
		ask(events: EventBus, fields: Fields): Promise<unknown>[] {
			const answers: Promise<unknown>[] = [];
			emit(events, { ...fields, respond: (answer) => answers.push(answer) });
			return answers;
		},
		/** `answerTo` may return undefined, to give no answer. */
		answer(events: EventBus, answerTo: (fields: Fields) => Promise<unknown> | undefined): void {
			on(events, (payload) => {
				const answer = answerTo(payload);
				// A rejection that the asking extension does not handle would end pi.
				answer?.catch(() => {});
				if (answer) payload.respond(answer);
			});
		},
	};
}

/** The first of the answers that does not fail. Undefined if there is none. */
export const firstAnswer = <Answer>(answers: Promise<Answer>[]): Promise<Answer | undefined> =>
	Promise.any(answers).catch(() => undefined);
