// A Vue or Svelte component declares no name of its own, and is named after its file.
import { basename, dirname, extname } from "node:path";
import { createEntry, type Outline } from "../model/entry.ts";

/** `user-card.vue` and `UserCard/index.vue` are both `UserCard`. Undefined for `+page.svelte` and non-components. */
export function componentNameOf(path: string): string | undefined {
	if (!/\.(?:vue|svelte)$/i.test(path)) return undefined;
	const stem = basename(path, extname(path));
	const name = stem === "index" ? basename(dirname(path)) : stem;
	return /^\p{L}[\p{L}\p{N}_-]*$/u.test(name)
		? name.replace(/(?:^|-)(.)/gu, (_, first) => first.toUpperCase())
		: undefined;
}

/** The outline with a first entry for the component, which is the whole file, unless its script declares that name. */
export function withComponent(outline: Outline, path: string): Outline {
	const name = componentNameOf(path);
	if (!name || outline.entries.some((entry) => entry.path.join() === name)) return outline;
	const source = { from: 0, to: outline.text.trimEnd().length, startLine: 1 };
	const span = { startLine: 1, endLine: Math.max(1, outline.lines), source };
	return {
		...outline,
		entries: [createEntry("type", span, `component ${name}`, { path: [name] }), ...outline.entries],
	};
}
