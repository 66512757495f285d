// What pi's public API does not give: a request as it is before and after each extension's hooks. This reaches into
// pi's ExtensionRunner. If a later pi has changed, nothing is watched, and xray cannot name the owner of a change.
import { type Extension, type ExtensionContext, ExtensionRunner } from "@earendil-works/pi-coding-agent";
import { fieldsOf } from "@pi-lean/core/text";

const RUNNERS_KEY = Symbol.for("pi-xray/runners/v1");

/** Wraps pi's `createContext` to learn each session's runner. This is done once, however often xray is reloaded. */
export function trackRunners(): WeakMap<object, ExtensionRunner> | undefined {
	const prototype = ExtensionRunner?.prototype;
	const createContext = prototype?.createContext;
	if (typeof createContext !== "function") return undefined;
	if (Reflect.has(prototype, RUNNERS_KEY)) return Reflect.get(prototype, RUNNERS_KEY);
	const runners = new WeakMap<object, ExtensionRunner>();
	function createContextAndTrack(this: ExtensionRunner, ...args: Parameters<typeof createContext>) {
		const sessionManager: unknown = Reflect.get(this, "sessionManager");
		if (typeof sessionManager === "object" && sessionManager !== null) runners.set(sessionManager, this);
		return createContext.apply(this, args);
	}
	return Reflect.set(prototype, "createContext", createContextAndTrack) && Reflect.set(prototype, RUNNERS_KEY, runners)
		? runners
		: undefined;
}

export type Source = Extension["sourceInfo"];

/** Gets an event just before an extension's handlers do. The function that it returns gets the event as they left it. */
export type Observer = (
	event: Record<string, unknown>,
	source: Source,
) => ((event: Record<string, unknown>) => void) | undefined;

type Handlers = NonNullable<ReturnType<Extension["handlers"]["get"]>>;

const watchedLists = new WeakSet<Handlers>();

/** pi runs a list of handlers in order, and passes each one's result on. These two return nothing, so change nothing. */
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
	ctx: ExtensionContext,
	observers: Record<string, Observer>,
	onError: (error: unknown) => void,
): void {
	const runner = trackRunners()?.get(ctx.sessionManager);
	const extensions: unknown = runner && Reflect.get(runner, "extensions");
	for (const { handlers, sourceInfo } of Array.isArray(extensions) ? extensions : []) {
		for (const [event, observe] of Object.entries(observers)) {
			const list: unknown = handlers instanceof Map && handlers.get(event);
			if (Array.isArray(list) && sourceInfo && !watchedLists.has(list)) surround(list, sourceInfo, observe, onError);
		}
	}
}
