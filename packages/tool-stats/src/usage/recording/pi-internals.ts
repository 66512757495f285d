// What pi's public API does not give: that a command ran, whether an extension has hooks, and a tool's label.
// These reach into pi, and say "cannot tell" if a later pi has changed.
import {
	type Extension,
	type ExtensionAPI,
	type ExtensionCommandContext,
	type ExtensionContext,
	ExtensionRunner,
} from "@earendil-works/pi-coding-agent";
import { loadedExtensions } from "@pi-lean/core/pi-session";

const SPY_KEY = Symbol.for("pi-tool-stats/commands/v2");

type Listener = (command: string, ctx: ExtensionCommandContext) => void;

/** Both collections are keyed by session manager, since one process can hold several sessions. */
interface CommandSpy {
	listeners: WeakMap<object, Listener>;
	/** The sessions in which a command has passed through the wrapper. */
	observed: WeakSet<object>;
}

/**
 * Wraps pi's `getCommand` so that each command tells a listener when it runs. This is done once for the process,
 * however often extensions are reloaded.
 */
function installCommandSpy(): CommandSpy | undefined {
	const prototype = ExtensionRunner?.prototype;
	const getCommand = prototype?.getCommand;
	if (typeof getCommand !== "function") return undefined;
	if (Reflect.has(prototype, SPY_KEY)) return Reflect.get(prototype, SPY_KEY);
	const installed: CommandSpy = { listeners: new WeakMap(), observed: new WeakSet() };
	function getCommandWithSpy(this: ExtensionRunner, name: string): ReturnType<ExtensionRunner["getCommand"]> {
		const command = getCommand.call(this, name);
		return (
			command && {
				...command,
				handler: (args, ctx) => {
					installed.observed.add(ctx.sessionManager);
					installed.listeners.get(ctx.sessionManager)?.(name, ctx);
					return command.handler(args, ctx);
				},
			}
		);
	}
	return Reflect.set(prototype, "getCommand", getCommandWithSpy) && Reflect.set(prototype, SPY_KEY, installed)
		? installed
		: undefined;
}

/**
 * Calls the listener for each command. Returns the function that stops this, or nothing if commands cannot be observed.
 * The listener must not throw.
 */
export function onCommand(ctx: ExtensionContext, listener: Listener): (() => void) | undefined {
	const { sessionManager } = ctx;
	const listeners = installCommandSpy()?.listeners.set(sessionManager, listener);
	return listeners && (() => void listeners.delete(sessionManager));
}

/**
 * Whether commands can be observed. Call it from inside a command: if the wrapper works, that command has just passed
 * through it.
 */
export const canRecordCommands = (ctx: ExtensionContext): boolean =>
	installCommandSpy()?.observed.has(ctx.sessionManager) ?? false;

export const toolLabel = (pi: ExtensionAPI, name: string): string | undefined =>
	loadedExtensions(pi).flatMap(({ tools }) => tools.get(name) ?? [])[0]?.definition.label;

interface Hooks {
	/** The extension does something besides providing tools and commands. */
	hasAny: boolean;
	/** The extension could block or change a call, as a permission guard does. */
	canBlockCalls: boolean;
}

/** The cautious assumption, which keeps an extension from being offered for pruning. */
export const UNKNOWN_HOOKS: Hooks = { hasAny: true, canBlockCalls: true };

function hooksOf(extension: Extension): Hooks {
	const events = [...extension.handlers].filter(([, handlers]) => handlers.length > 0).map(([event]) => event);
	const { shortcuts, flags, messageRenderers, entryRenderers, toolRenderers, markdownTransformer } = extension;
	const others = [shortcuts.size, flags.size, messageRenderers.size, entryRenderers?.size, toolRenderers?.length];
	const shapesTools = [...extension.tools.values()].some(({ definition }) => definition.prepareLoadout);
	return {
		hasAny: events.length > 0 || others.some(Boolean) || shapesTools || markdownTransformer !== undefined,
		canBlockCalls: events.some((event) => ["tool_call", "tool_result", "user_bash", "project_trust"].includes(event)),
	};
}

/** The loaded extensions by path. Empty when it cannot tell. */
export function listHooks(pi: ExtensionAPI): Map<string, Hooks> {
	try {
		return new Map(loadedExtensions(pi).map((extension) => [extension.sourceInfo.path, hooksOf(extension)]));
	} catch {
		return new Map();
	}
}
