// What extensions and packages are called. pi knows them only by path and source.
import { basename, join, sep } from "node:path";
import { readRegularFile } from "../disk/index.ts";

export const CORE_TOOLS = ["read", "bash", "powershell", "edit", "write", "grep", "find", "ls"];

/** Names of files and folders that say nothing about the extension in them. */
const GENERIC_NAME = /^(index|main|pi|extensions?|src|dist|lib|build|out)$/;

/** Names of build output, which are skipped too, except directly in an `extensions` folder (`extensions/bundle.ts`). */
const OUTPUT_NAME = /^(bundled?|compiled|esm|cjs)$/;

/** Whether a package's source is fetched from npm or git, and so is not a path. */
export const isRemoteSource = (source: string): boolean => /^(npm:|git:|\w+:\/\/)/.test(source);

/** The file and the folders that could name an extension, the innermost first. */
function namesAlong(path: string): { name: string; isOutput: boolean }[] {
	// An extension without a file has a path such as `builtin:mcp` or `<inline:1>`.
	if (/^(builtin:|<)/.test(path)) return [{ name: path.replace(/^builtin:|[<>]/g, ""), isOutput: false }];
	const parts = path.replace(/\.[cm]?[jt]s$/, "").split(sep);
	return parts
		.map((name, at) => ({ name, isOutput: OUTPUT_NAME.test(name) && parts[at - 1] !== "extensions" }))
		.filter(({ name }) => !GENERIC_NAME.test(name))
		.reverse();
}

export const extensionName = (path: string): string =>
	namesAlong(path).find(({ isOutput }) => !isOutput)?.name || basename(path);

/** The name in logs that earlier releases wrote, which could be that of a build's output, such as "bundle". */
export const formerExtensionName = (path: string): string => namesAlong(path)[0]?.name || basename(path);

/** The name in the package's manifest, or else the last part of its source. */
export function packageName(source: string, root: string | undefined): string {
	try {
		const { name } = root ? JSON.parse(readRegularFile(join(root, "package.json")).toString()) : {};
		if (typeof name === "string" && name) return name;
	} catch {
		// pi still loads a package whose manifest is bad, so the package still needs a name.
	}
	// `npm:@scope/kit@1.0` gives `@scope/kit`, and `git:host/owner/kit.git@v1` gives `kit`.
	if (source.startsWith("npm:")) return source.slice("npm:".length).replace(/(?<=.)@.*/, "");
	return basename(source.replace(/(?<=\/[^/]+)[@#][^/]*$/, "")).replace(/\.git$/, "");
}
