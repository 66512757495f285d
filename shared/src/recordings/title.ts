// What a session is called: its name, or else the first words of its first prompt.
import { cutToOneLine, fieldsOf } from "../text/index.ts";

const MAX_CHARS = 100;
/** How pi expands `/skill:name words`. */
const SKILL = /^<skill name="([^"]+)".*?<\/skill>/s;

/** The name that an entry gives its session. Empty if the entry removes the name, and undefined for other entries. */
export function nameIn(entry: unknown): string | undefined {
	const { type, name } = fieldsOf(entry);
	return type === "session_info" ? cutToOneLine(typeof name === "string" ? name : "", MAX_CHARS) : undefined;
}

/** The start of a prompt, on one line. Empty for any other entry. */
export function firstWordsIn(entry: unknown): string {
	const { role, content } = fieldsOf(fieldsOf(entry).message);
	if (role !== "user") return "";
	const texts = Array.isArray(content) ? content.map((block) => fieldsOf(block).text) : [content];
	const text = texts.filter((each) => typeof each === "string").join(" ");
	return cutToOneLine(text.replace(SKILL, "/skill:$1"), MAX_CHARS);
}
