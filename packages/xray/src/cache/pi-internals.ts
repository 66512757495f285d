// What pi's public API does not give: a request as it is before and after each extension's hooks. This reaches into
// pi's session. If a later pi has changed, nothing is watched, and xray cannot name the owner of a change.
import type { Extension, ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { loadedExtensions } from "@pi-lean/core/pi-session";
import { fieldsOf } from "@pi-lean/core/text";

export type Source = Extension["sourceInfo"];

/** Called with an event before an extension's handlers run. The callback that it returns is called after them. */
export type Observer = (
	event: Record<string, unknown>,
	source: Source,
) => ((event: Record<string, unknown>) => void) | undefined;

type Handlers = NonNullable<ReturnType<Extension["handlers"]["get"]>>;

const watchedLists = new WeakSet<Handlers>();

/** Adds an observing handler at each end of the list. Both return undefined, so pi leaves the event unchanged. */
function surround(handlers: Handlers, source: Source, observe: Observer, onError: (error: unknown) => void): void {
	let finish: ReturnType<Observer>;
	const harmless = (run: (event: Record<string, unknown>) => void) => async (event: unknown) => {
		try {
			run(fieldsOf(event));
		} catch (error) {
			onError(error);
		}
	};
	handlers.unshift(
		harmless((event) => {
			finish = observe(event, source);
		}),
	);
	handlers.push(
		harmless((event) => {
			finish?.(event);
			finish = undefined;
		}),
	);
	watchedLists.add(handlers);
}

/** Observes each extension that handles one of the events. Call it again to cover handlers that were added since. */
export function observeExtensions(
	pi: ExtensionAPI,
	observers: Record<string, Observer>,
	onError: (error: unknown) => void,
): void {
	for (const { handlers, sourceInfo } of loadedExtensions(pi)) {
		for (const [event, observe] of Object.entries(observers)) {
			const list = handlers.get(event);
			if (list && !watchedLists.has(list)) surround(list, sourceInfo, observe, onError);
		}
	}
}
