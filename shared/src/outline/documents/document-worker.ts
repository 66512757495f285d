// The entry of the worker that parses documents. The build bundles it as a file of its own.
import { countLines, cutText, messageOf } from "../../text/index.ts";
import { OutlineError, type OutlineWithoutText } from "../model/entry.ts";
import { serveJobs } from "../thread/serve-jobs.ts";
import { entriesOf, type ReadSections } from "./format.ts";

/** A parser's message can quote any amount of the text. The message's end stays, since it names the line. */
const shortened = (cause: string): string =>
	cause.length > 200 ? cutText(cause, 160) + cause.slice(-40).toWellFormed() : cause;

const READERS: Record<string, () => Promise<{ readSections: ReadSections }>> = {
	Markdown: () => import("./markdown.ts"),
	JSON: () => import("./json.ts"),
	YAML: () => import("./yaml.ts"),
	TOML: () => import("./toml.ts"),
};

async function loadReader(name: string) {
	const loaded = await READERS[name]?.();
	if (!loaded) throw new Error(`there is no parser for ${name}`);
	return { name, readSections: loaded.readSections };
}

const jobs = {
	outline({ name, readSections }: Awaited<ReturnType<typeof loadReader>>, text: string): OutlineWithoutText {
		try {
			return { lines: countLines(text), entries: entriesOf(readSections(text), text) };
		} catch (error) {
			if (error instanceof OutlineError) throw error;
			const cause = error instanceof RangeError ? "it is nested too deeply" : messageOf(error);
			throw new OutlineError(`it did not parse as ${name}: ${shortened(cause)}`);
		}
	},
};

export type DocumentJobs = typeof jobs;

serveJobs(loadReader, jobs);
