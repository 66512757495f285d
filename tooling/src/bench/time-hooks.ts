import type { Pi } from "../harness/index.ts";

/** Adds up the time inside the extensions' hooks, which is all that they add to a request. */
export function timeHooks({ session }: Pi): () => number {
	let spent = 0;
	for (const { handlers } of session.resourceLoader.getExtensions().extensions) {
		for (const list of handlers.values()) {
			for (const [index, handler] of list.entries()) {
				list[index] = async (...args) => {
					const started = performance.now();
					const result = await handler(...args);
					spent += performance.now() - started;
					return result;
				};
			}
		}
	}
	return () => spent;
}
