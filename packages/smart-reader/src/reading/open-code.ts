// Loads a code file as `read` allows, and outlines it.
import type { ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { describeGaps, identifyFile, LoadError, type LoadedFile, loadFile, nestedReader } from "@pi-lean/core/files";
import {
	LANGUAGE_NAMES,
	type Language,
	languageOfFile,
	type Outline,
	outlineSource,
	roughMap,
} from "@pi-lean/core/outline";
import { messageOf, printable } from "@pi-lean/core/text";
import { smartReadCall, type Target, wholeTextCall } from "../replies/printed-calls.ts";
import type { Runtime } from "../state/runtime.ts";

/** One running call of the tool. */
export interface Call {
	runtime: Runtime;
	ctx: ExtensionToolContext;
	signal?: AbortSignal;
	/** Shows in the tool's row. */
	onProgress(text: string): void;
}

export interface Opened {
	target: Target;
	/** Absolute, with symlinks resolved. */
	identity: string;
	file: LoadedFile;
	outline: Outline;
	language: Language;
	notes: string[];
}

export const targetOf = (path: string, { runtime }: Call): Target => ({ path, tools: runtime.pi.getActiveTools() });

const notesOn = (file: LoadedFile): string[] => [
	...describeGaps(file).map((gap) => `[${gap}]`),
	...(file.lossy ? ["[bytes that are not UTF-8 are shown as \uFFFD]"] : []),
];

/** Also for code that has no grammar here, which gets a rough map and no `language`. */
export async function openWithOutline(path: string, call: Call): Promise<Omit<Opened, "language"> & Partial<Opened>> {
	const { runtime, ctx, signal } = call;
	const target = targetOf(path, call);
	const cannotOutline = (cause: string) => {
		const textCall = wholeTextCall(target);
		return new Error(`${printable(path)} has no outline: ${cause}.${textCall ? ` Its text: ${textCall}` : ""}`);
	};
	const file = await loadFile(path, nestedReader(runtime.pi, ctx, signal)).catch((error: unknown) => {
		throw error instanceof LoadError ? new Error(`${printable(path)}: ${error.message}`) : error;
	});
	const identity = await identifyFile(path, ctx.cwd);
	const language = languageOfFile(path, file.text) ?? languageOfFile(identity, file.text);
	let outline: Outline | undefined;
	try {
		outline = language ? await outlineSource(file.text, language, signal) : roughMap(path, file.text);
	} catch (error) {
		signal?.throwIfAborted();
		runtime.noteFailure(path, error);
		throw cannotOutline(messageOf(error));
	}
	if (!outline) throw cannotOutline(`smart_read knows ${LANGUAGE_NAMES}`);
	return { target, identity, file, language, outline, notes: notesOn(file) };
}

/** For whatever needs the file's symbols. */
export async function openCode(path: string, call: Call): Promise<Opened> {
	const { language, ...opened } = await openWithOutline(path, call);
	if (language) return { ...opened, language };
	const mapCall = smartReadCall(opened.target, { mode: "skeleton" });
	throw new Error(
		`${printable(path)} is in a language whose symbols smart_read does not know. A rough map: ${mapCall}`,
	);
}
