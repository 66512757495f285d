// Uses of prompt templates. Only pi's `input` event shows one, since the message holds the expanded text.
import type { ExtensionAPI, InputEvent } from "@earendil-works/pi-coding-agent";

/**
 * pi expands a template that an extension sends only if the extension asks for that. So such a template counts as used
 * unless its text later arrives unchanged in a user message.
 */
export function trackTemplates(pi: ExtensionAPI) {
	const sentByExtensions: { name: string; text: string }[] = [];
	return {
		/** Returns the template that the user has typed, if any. */
		onInput({ text, source }: InputEvent): string[] {
			const name = /^\/(\S+)/.exec(text)?.[1];
			const isTemplate = name && pi.getCommands().some((each) => each.source === "prompt" && each.name === name);
			if (!isTemplate) return [];
			if (source !== "extension") return [name];
			sentByExtensions.push({ name, text });
			return [];
		},
		onUserMessage(text: string): void {
			const unexpanded = sentByExtensions.findIndex((each) => each.text === text);
			if (unexpanded !== -1) sentByExtensions.splice(unexpanded, 1);
		},
		/** The templates that extensions have had pi expand since this was last called. */
		takeSentByExtensions: () => sentByExtensions.splice(0).map(({ name }) => name),
	};
}
