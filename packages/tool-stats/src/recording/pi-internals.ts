// What pi's public API does not give: that a command ran, whether an extension has hooks, and a tool's label.
// These reach into ExtensionRunner, and say "cannot tell" if a later pi has changed.
import {
	type Extension,
	type ExtensionCommandContext,
	type ExtensionContext,
	ExtensionRunner,
} from "@earendil-works/pi-coding-agent";

const KEY = Symbol.for("pi-tool-stats/commands/v1");

type Listener = (command: string, ctx: ExtensionCommandContext) => void;

/** By session manager, since one process can hold several sessions. */
interface Tap {
	listeners: WeakMap<object, Listener>;
	runners: WeakMap<object, ExtensionRunner>;
}

/** Wraps the method once for the process, however often extensions are reloaded. */
function tap(): Tap | undefined {
	const prototype = ExtensionRunner?.prototype;
	const getCommand = prototype?.getCommand;
	if (typeof getCommand !== "function") return undefined;
	if (Reflect.has(prototype, KEY)) return Reflect.get(prototype, KEY);
	const installed: Tap = { listeners: new WeakMap(), runners: new WeakMap() };
	function tapped(this: ExtensionRunner, name: string): ReturnType<ExtensionRunner["getCommand"]> {
		const command = getCommand.call(this, name);
		return (
			command && {
				...command,
				handler: (args, ctx) => {
					installed.runners.set(ctx.sessionManager, this);
					installed.listeners.get(ctx.sessionManager)?.(name, ctx);
					return command.handler(args, ctx);
				},
			}
		);
	}
	return Reflect.set(prototype, "getCommand", tapped) && Reflect.set(prototype, KEY, installed) ? installed : undefined;
}

/** Returns what ends it, or nothing if commands cannot be seen. The listener must not throw. */
export function onCommand(ctx: ExtensionContext, listener: Listener): (() => void) | undefined {
	const { sessionManager } = ctx;
	const listeners = tap()?.listeners.set(sessionManager, listener);
	return listeners && (() => void listeners.delete(sessionManager));
}

/** Asked from a command, which has itself come through the wrapper if that works. */
export const seesCommands = (ctx: ExtensionContext): boolean => tap()?.runners.has(ctx.sessionManager) ?? false;

export const toolLabel = (ctx: ExtensionContext, name: string): string | undefined =>
	tap()?.runners.get(ctx.sessionManager)?.getToolDefinition?.(name)?.label;

export interface Hooks {
	/** It does something beside its tools and commands. */
	any: boolean;
	/** It could stop or change a call, as a permission guard does. */
	guards: boolean;
}

export const CANNOT_TELL: Hooks = { any: true, guards: true };

function hooksOf(extension: Extension): Hooks {
	const events = [...extension.handlers].filter(([, handlers]) => handlers.length > 0).map(([event]) => event);
	const { shortcuts, flags, messageRenderers, entryRenderers, toolRenderers, markdownTransformer } = extension;
	const others = [shortcuts.size, flags.size, messageRenderers.size, entryRenderers?.size, toolRenderers?.length];
	const shapesTools = [...extension.tools.values()].some(({ definition }) => definition.prepareLoadout);
	return {
		any: events.length > 0 || others.some(Boolean) || shapesTools || markdownTransformer !== undefined,
		guards: events.some((event) => ["tool_call", "tool_result", "user_bash", "project_trust"].includes(event)),
	};
}

/** The loaded extensions by path. Empty when it cannot tell. */
export function listHooks(ctx: ExtensionContext): Map<string, Hooks> {
	try {
		const runner = tap()?.runners.get(ctx.sessionManager);
		const extensions: Extension[] = runner ? Reflect.get(runner, "extensions") : [];
		return new Map(extensions.map((extension) => [extension.sourceInfo.path, hooksOf(extension)]));
	} catch {
		return new Map();
	}
}
