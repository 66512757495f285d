// xray's own list of the tools that are off, since pi has no lasting switch for one.
import type { Place } from "@pi-lean/core/inventory";
import { configFiles, readJsonFile } from "@pi-lean/core/settings";
import { isRecord, messageOf } from "@pi-lean/core/text";

/** Whether each named tool is on. */
export type ToolStates = Map<string, boolean>;

export interface ToolList {
	user: ToolStates;
	/** It overrides the user's, tool by tool. */
	project: ToolStates;
	problems: string[];
}

/** The user's file, and the project's if that is trusted. */
export const toolListFiles = (place: Place) => configFiles("pi-xray", place);

/** Throws an error that names the file. */
export function readToolStates(file: string): ToolStates {
	const { tools = {} } = readJsonFile(file);
	if (!isRecord(tools) || Object.values(tools).some((value) => typeof value !== "boolean"))
		throw new Error(`${file}: "tools" must give each name true or false`);
	return new Map(Object.entries(tools).map(([name, isOn]) => [name, isOn === true]));
}

/** A file that cannot be read is a problem, and turns nothing off. */
export function readToolList(place: Place): ToolList {
	const problems: string[] = [];
	const [user = new Map(), project = new Map()] = toolListFiles(place).map((file): ToolStates => {
		try {
			return readToolStates(file);
		} catch (error) {
			problems.push(messageOf(error));
			return new Map();
		}
	});
	return { user, project, problems };
}

export const toolsOffIn = ({ user, project }: ToolList): Set<string> =>
	new Set([...new Map([...user, ...project])].flatMap(([name, isOn]) => (isOn ? [] : name)));
