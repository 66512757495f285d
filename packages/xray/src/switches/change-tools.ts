import type { Place } from "@pi-lean/core/inventory";
import type { ToolSwitch } from "../measure/switches.ts";
import { readToolStates, toolListFiles } from "../tools/tool-list.ts";
import type { Change } from "./change.ts";
import type { Scope } from "./marks.ts";

export function changeTools(tools: ToolSwitch[], scope: Scope, place: Place): Change {
	const [userFile, projectFile = userFile] = toolListFiles(place);
	const path = scope === "project" ? projectFile : userFile;
	function keys() {
		const states = readToolStates(path);
		const inherited = path === userFile ? undefined : readToolStates(userFile);
		for (const { name, enabled } of tools) {
			// A tool is on unless a list says otherwise, so only a project that overrules the user needs `true`.
			if (enabled || inherited?.get(name) === false) states.set(name, !enabled);
			else states.delete(name);
		}
		return { tools: Object.fromEntries(states) };
	}
	return { path, keys };
}
