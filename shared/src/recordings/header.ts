// The first line of a session file.
import { readJsonLineAt } from "../disk/index.ts";
import { fieldsOf, timeIn } from "../text/index.ts";

/** A header holds two paths at most, so this much of a file is enough to tell whether it is a session. */
const MAX_HEADER_BYTES = 16 * 1024;

export interface Header {
	id: string;
	/** The project's folder. */
	cwd: string;
	startedAt: number;
}

/** Returns undefined if the file is not one of pi's sessions. */
export function readHeader(path: string): Header | undefined {
	const { type, id, cwd, timestamp } = fieldsOf(readJsonLineAt(path, [0, MAX_HEADER_BYTES]));
	if (type !== "session") return undefined;
	return {
		id: typeof id === "string" ? id : "",
		cwd: typeof cwd === "string" ? cwd : "",
		startedAt: timeIn(timestamp) ?? 0,
	};
}
