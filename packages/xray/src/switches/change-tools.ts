// Saves switches of tools in xray's own list.
import type { Project } from "@pi-lean/core/inventory";
import { configFiles, matchesTool, readJsonFile, saveAnswers, type Wish } from "@pi-lean/core/settings";
import { isRecord } from "@pi-lean/core/text";
import type { ToolSwitch } from "../measure/switches.ts";
import { CONFIG, isOnIn, mayTurnOffAny, readToolList, TOOLS_FORM, type ToolStates } from "../tools/tool-list.ts";
import type { Change } from "./change.ts";
import type { Scope } from "./marks.ts";

/** Throws if the file is malformed, since writing it back would lose some of its content. */
function readToolStates(file: string): ToolStates {
	const { tools = {} } = readJsonFile(file);
	if (!isRecord(tools)) throw new Error(`${file}: "tools" must be ${TOOLS_FORM}`);
	return tools;
}

/** Applies the switches to a list. When that is the project's list, `inherited` is the user's list. */
function switchedStates(before: ToolStates, inherited: ToolStates, tools: ToolSwitch[]) {
	let states = before;
	const written = new Map<string, boolean>();
	function switchEntry(entry: string, isOn: boolean): void {
		states = Object.fromEntries(Object.entries(states).filter(([other]) => !matchesTool(entry, other)));
		// A tool is on unless a list says otherwise, so `true` is needed only to overrule another entry.
		if (isOn && !mayTurnOffAny(states, entry) && !mayTurnOffAny(inherited, entry)) return;
		states = { ...states, [entry]: isOn };
		written.set(entry, isOn);
	}
	for (const { name, pattern = name, enabled } of tools) switchEntry(pattern, !enabled);
	// A longer pattern that overlaps the new pattern would still win, so such tools get an entry of their own.
	for (const { name, enabled } of tools) if (isOnIn(states, name) === enabled) switchEntry(name, !enabled);
	return { states, written };
}

const wishFor = (entry: string, isOn: boolean): Wish => ({ key: "tools", value: { [entry]: isOn } });

export function changeTools(tools: ToolSwitch[], scope: Scope, ctx: Project): Change {
	const path = configFiles(CONFIG.packageName, ctx.cwd)[scope];
	const switched = () => switchedStates(readToolStates(path), scope === "user" ? {} : readToolList(ctx).user, tools);

	/** A switch for the project is the user's consent to that entry alone. Turning a tool off takes such consent back. */
	function recordConsent(): Promise<void> {
		const turnedOff = tools.filter(({ enabled }) => enabled).map(({ name, pattern = name }) => wishFor(pattern, true));
		const written = scope === "project" ? [...switched().written] : [];
		const allowed = written.map(([entry, isOn]) => ({ ...wishFor(entry, isOn), isAllowed: true }));
		return saveAnswers(CONFIG.packageName, ctx.cwd, [...turnedOff, ...allowed]);
	}
	return { path, keys: () => ({ tools: switched().states }), beforeWrite: recordConsent };
}
