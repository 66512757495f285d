// Saves switches in xray's own lists: of the tools that are off, and of the tools and skills that are deferred.
import type { Project } from "@pi-lean/core/inventory";
import { configFiles, matchesTool, readJsonFile, saveAnswers, type Wish } from "@pi-lean/core/settings";
import { isRecord } from "@pi-lean/core/text";
import type { ToolOrDeferralSwitch } from "../measure/switches.ts";
import {
	CONFIG,
	inverted,
	isOnIn,
	type ListKey,
	mayTurnOffAny,
	readLists,
	TOOLS_FORM,
	type ToolStates,
} from "../tools/tool-list.ts";
import type { Change } from "./change.ts";
import type { Scope } from "./marks.ts";

export function listKeyOf(each: ToolOrDeferralSwitch): ListKey {
	if (each.kind === "tool") return "tools";
	return each.of === "tool" ? "deferredTools" : "deferredSkills";
}

/** Throws if the file is malformed, since writing it back would lose some of its content. */
export function readStoredList(file: string, key: ListKey): ToolStates {
	const { [key]: list = {} } = readJsonFile(file);
	if (!isRecord(list)) throw new Error(`${file}: "${key}" must be ${TOOLS_FORM}`);
	return list;
}

/** Converts a list between its stored form and the form in which `true` means "declared as usual". */
const converted = (key: ListKey, states: ToolStates): ToolStates => (key === "tools" ? states : inverted(states));

/** Flips the switches, whose `enabled` is the old state. For the project's list, `inherited` is the user's list. */
function switchedStates(before: ToolStates, inherited: ToolStates, switches: ToolOrDeferralSwitch[]) {
	let states = before;
	const written = new Map<string, boolean>();
	function switchEntry(entry: string, isOn: boolean): void {
		states = Object.fromEntries(Object.entries(states).filter(([other]) => !matchesTool(entry, other)));
		// A tool is on unless a list says otherwise, so `true` is needed only to overrule another entry.
		if (isOn && !mayTurnOffAny(states, entry) && !mayTurnOffAny(inherited, entry)) return;
		states = { ...states, [entry]: isOn };
		written.set(entry, isOn);
	}
	for (const { name, pattern = name, enabled } of switches) switchEntry(pattern, !enabled);
	// A longer pattern that overlaps the new pattern would still win, so such tools get an entry of their own.
	for (const { name, enabled } of switches) if (isOnIn(states, name) === enabled) switchEntry(name, !enabled);
	return { states, written };
}

export function changeTools(switches: ToolOrDeferralSwitch[], scope: Scope, ctx: Project): Change {
	const path = configFiles(CONFIG.packageName, ctx.cwd)[scope];
	const byList = [...Map.groupBy(switches, listKeyOf)];
	function switched(key: ListKey, ofList: ToolOrDeferralSwitch[]) {
		const [inherited] = scope === "user" ? [{}] : readLists(ctx)[key];
		return switchedStates(converted(key, readStoredList(path, key)), inherited, ofList);
	}

	/**
	 * The consent to store. A project's config needs consent to turn on what the user has off (see `CONFIG`). Switching
	 * for the project grants it for that entry alone, and turning the tool off withdraws it.
	 */
	function answersFor([key, ofList]: [ListKey, ToolOrDeferralSwitch[]]): Wish[] {
		const wishFor = (entry: string, isOn: boolean): Wish => ({ key, value: converted(key, { [entry]: isOn }) });
		// A wish without `isAllowed` erases the earlier answer.
		const withdrawn = ofList.filter(({ enabled }) => enabled).map(({ name, pattern = name }) => wishFor(pattern, true));
		const written = scope === "project" ? [...switched(key, ofList).written] : [];
		return [...withdrawn, ...written.map(([entry, isOn]) => ({ ...wishFor(entry, isOn), isAllowed: true }))];
	}
	return {
		path,
		readKeysToSet: () =>
			Object.fromEntries(byList.map(([key, ofList]) => [key, converted(key, switched(key, ofList).states)])),
		beforeWrite: () => saveAnswers(CONFIG.packageName, ctx.cwd, byList.flatMap(answersFor)),
	};
}
