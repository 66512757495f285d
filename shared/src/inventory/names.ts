// What extensions and packages are called. pi knows them only by path and source.
import { basename, join, sep } from "node:path";
import { readRegularFile } from "../disk/index.ts";

export const CORE_TOOLS = ["read", "bash", "powershell", "edit", "write", "grep", "find", "ls"];

/** Names of files and folders that say nothing about the extension in them. */
const GENERIC_NAME = /^(index|main|pi|extensions?|src|dist|lib|build|out)$/;

export function extensionName(path: string): string {
	if (/^(builtin:|<)/.test(path)) return path.replace(/^builtin:|[<>]/g, "");
	const parts = path.replace(/\.[cm]?[jt]s$/, "").split(sep);
	return parts.findLast((part) => !GENERIC_NAME.test(part)) || basename(path);
}

/** The name in the package's manifest, or else the last part of its source. */
export function packageName(source: string, root: string | undefined): string {
	try {
		const { name } = root ? JSON.parse(readRegularFile(join(root, "package.json")).toString()) : {};
		if (typeof name === "string" && name) return name;
	} catch {
		// pi still loads a package whose manifest is bad, so the package still needs a name.
	}
	if (source.startsWith("npm:")) return source.slice("npm:".length).replace(/(?<=.)@.*/, "");
	return basename(source.replace(/(?<=\/[^/]+)[@#][^/]*$/, "")).replace(/\.git$/, "");
}
