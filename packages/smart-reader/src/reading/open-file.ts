// Loads a file through `read`, and outlines it.
import { describeGaps, identifyFile, LoadError, loadFile, nestedReader, suggestedReadCall } from "@pi-lean/core/files";
import { LANGUAGE_NAMES, languageOfFile, type Outline, outlineSource, roughMap } from "@pi-lean/core/outline";
import { messageOf, printable } from "@pi-lean/core/text";
import type { ToolCallContext } from "../replies/call.ts";

/**
 * `identity` is the absolute path, with symlinks resolved. Code that has no grammar here has no `language`, and its
 * outline is a rough map. The `notes` are about text that `read` left out or could not decode.
 */
export async function openFile(path: string, { services, ctx, signal }: ToolCallContext) {
	function cannotOutline(cause: string): Error {
		const call = suggestedReadCall(path, services.pi.getActiveTools());
		return new Error(`${printable(path)} has no outline: ${cause}.${call ? ` Its text: ${call}` : ""}`);
	}
	const file = await loadFile(path, nestedReader(services.pi, ctx, signal)).catch((error: unknown) => {
		throw error instanceof LoadError ? new Error(`${printable(path)}: ${error.message}`) : error;
	});
	const identity = await identifyFile(path, ctx.cwd);
	const language = languageOfFile(path, file.text) ?? languageOfFile(identity, file.text);
	let outline: Outline | undefined;
	try {
		outline = language ? await outlineSource(file.text, language, signal) : roughMap(path, file.text);
	} catch (error) {
		signal?.throwIfAborted();
		services.failures.last = `${path}: ${messageOf(error)}`;
		throw cannotOutline(messageOf(error));
	}
	if (!outline) throw cannotOutline(`smart_read knows ${LANGUAGE_NAMES}`);
	const notes = describeGaps(file).map((gap) => `[${gap}]`);
	if (file.lossy) notes.push("[bytes that are not UTF-8 are shown as \uFFFD]");
	return { ...file, identity, language, outline, notes };
}
