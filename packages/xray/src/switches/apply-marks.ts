// Saves the marks in the files that hold each kind of switch.
import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { CONFIG_DIR_NAME, getAgentDir } from "@earendil-works/pi-coding-agent";
import { messageOf } from "@pi-lean/core/text";
import type { XrayHost } from "../measure/host.ts";
import { isResource, isToolOrDeferral } from "../measure/switches.ts";
import { writeChange } from "./change.ts";
import { changeServers } from "./change-servers.ts";
import { changeSettings } from "./change-settings.ts";
import { changeTools } from "./change-tools.ts";
import { type Marks, type Scope, whyCannotSwitch } from "./marks.ts";

/** Thrown when one file was written and the next could not be. */
export class PartlySaved extends Error {}

/** Resolves symbolic links in the part of the path that exists. */
const realPathOf = (path: string): string =>
	existsSync(path) || dirname(path) === path ? realpathSync(path) : join(realPathOf(dirname(path)), basename(path));

/** A cloned repository can hold links, through which a switch for the project would change the user's own files. */
function leadsIntoAgentFolder(path: string, cwd: string): boolean {
	const realPath = realPathOf(path);
	const isLinked = realPath !== join(realPathOf(cwd), relative(cwd, path));
	return isLinked && realPath.startsWith(join(realPathOf(getAgentDir()), sep));
}

/** Returns the files that were written. All changes are checked first, so an error nearly always means that none was. */
export async function applyMarks(marks: Marks, scope: Scope, host: XrayHost): Promise<string[]> {
	const { ctx } = host;
	if (scope === "project" && !ctx.isProjectTrusted())
		throw new Error("this project is not trusted, so pi would not read its settings");
	if (scope === "project" && join(ctx.cwd, CONFIG_DIR_NAME) === getAgentDir())
		throw new Error("this project's settings are your own");
	for (const target of marks) {
		const reason = whyCannotSwitch(target, scope);
		if (reason) throw new Error(`${target.name}: ${reason}`);
	}
	const all = [...marks];
	const unavailable = all.some(({ kind, enabled }) => kind === "deferral" && enabled) && host.onDemand.whyUnavailable();
	if (unavailable) throw new Error(`nothing can be deferred, because ${unavailable}`);
	const resources = all.filter(isResource);
	const servers = all.filter((each) => each.kind === "mcp");
	const tools = all.filter(isToolOrDeferral);
	const changes = [
		...(resources.length > 0 ? [await changeSettings(new Set(resources), scope, ctx)] : []),
		...(servers.length > 0 ? [changeServers(servers, scope, host)] : []),
		...(tools.length > 0 ? [changeTools(tools, scope, ctx)] : []),
	];
	const linked = changes.find(({ path }) => scope === "project" && leadsIntoAgentFolder(path, ctx.cwd));
	if (linked) throw new Error(`${linked.path} is a link to your own settings, which hold for every project`);
	// A dry run, which throws if a file does not allow its change.
	for (const change of changes) change.readKeysToSet();
	const written: string[] = [];
	for (const change of changes) {
		await writeChange(change).catch((error: unknown) => {
			if (written.length === 0) throw error;
			throw new PartlySaved(`${messageOf(error)}. Only the changes in ${written.join(" and ")} were saved`);
		});
		written.push(change.path);
	}
	return written;
}
