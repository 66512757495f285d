// Loads a file through `read`, and outlines it.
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
import { type Answer, type Call, targetOf } from "../replies/call.ts";
import { type Target, wholeTextCall } from "../replies/printed-calls.ts";
import type { Reply } from "../replies/reply.ts";
import { recordReply } from "./record-reply.ts";

export interface OpenedFile {
	target: Target;
	/** The absolute path, with symlinks resolved. */
	identity: string;
	file: LoadedFile;
	outline: Outline;
	/** Absent for code that has no grammar here. The outline is then a rough map. */
	language?: Language;
	/** Notices about text that `read` left out or could not decode. */
	notes: string[];
}

const notesOn = (file: LoadedFile): string[] => [
	...describeGaps(file).map((gap) => `[${gap}]`),
	...(file.lossy ? ["[bytes that are not UTF-8 are shown as \uFFFD]"] : []),
];

export async function openFile(path: string, call: Call): Promise<OpenedFile> {
	const { services, ctx, signal } = call;
	const target = targetOf(path, call);
	const cannotOutline = (cause: string) => {
		const textCall = wholeTextCall(target);
		return new Error(`${printable(path)} has no outline: ${cause}.${textCall ? ` Its text: ${textCall}` : ""}`);
	};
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
	return { target, identity, file, language, outline, notes: notesOn(file) };
}

/** The reply, with the record of what it shows of the file. */
export async function recordedAnswer(
	reply: Reply,
	mode: "skeleton" | "symbol",
	{ identity, file }: OpenedFile,
	{ services: { pi }, ctx }: Call,
): Promise<Answer> {
	return { text: reply.text, details: await recordReply({ pi, ctx }, mode, { ...file, identity }, reply) };
}
