// A passive outline is made without the help of extensions that redact reads, so it leaves out what they might hide.
import type { Entry } from "@pi-lean/core/outline";

const STRING = /(["'`])(?:\\.|(?!\1)[^\\])+\1/g;
/** A redactor that goes by name expects the name to start its line, and in an outline the span does. */
const SECRET_NAME = /secret|passw|pwd|token|credential|key|auth|dsn/i;

const withoutStrings = (code: string): string => code.replace(STRING, "$1…$1");

/** A redactor that ran before us saw nothing past `lastSeen`, so there all values and strings stay hidden. */
export const withoutSecrets = (entries: Entry[], lastSeen: number): Entry[] =>
	entries.map((entry) => {
		const { kind, startLine, endLine, signature, brief } = entry;
		const members = withoutSecrets(entry.members, lastSeen);
		const isValue = kind === "variable" || kind === "code";
		if (endLine > lastSeen && kind === "variable") return { ...entry, signature: brief, members };
		const isHidden = startLine > lastSeen || (isValue && SECRET_NAME.test(signature.split(/["'`]/, 1)[0] ?? ""));
		if (!isHidden) return { ...entry, members };
		return { ...entry, signature: withoutStrings(signature), brief: withoutStrings(brief), members };
	});
