import { basename, join } from "node:path";
import { identifyFile } from "../files/index.ts";
import type { Call } from "../session/index.ts";

const MOVE = /\bmv (?:-\w+ )*["']?([^\s"';&|]+)["']? ["']?([^\s"';&|]+)/g;

/**
 * The file that another call of the same reply moves to `file`, if its command plainly says so. pi asks the guard about
 * all of a reply's calls before it runs any, so the disk does not show that yet.
 */
export async function sourceOfMove({ reply }: Call, file: string, cwd: string): Promise<string | undefined> {
	const commands = reply.calls.flatMap(({ args: { command } }) => (typeof command === "string" ? command : []));
	for (const [, from = "", to = ""] of commands.join("\n").matchAll(MOVE)) {
		// The destination may be a folder.
		for (const path of [to, join(to, basename(from))])
			if ((await identifyFile(path, cwd).catch(() => undefined)) === file) return from;
	}
	return undefined;
}
