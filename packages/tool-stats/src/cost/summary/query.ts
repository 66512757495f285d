// Which payments a report is about.
import { basename, isAbsolute } from "node:path";
import type { CalendarUnit } from "../../period/calendar.ts";
import type { Period } from "../../period/period.ts";

export interface CostQuery {
	period: Period;
	/** The absolute path of a folder in the project, or the name of the project's folder. */
	project?: string;
	/** Any part of `provider/id`. */
	model?: string;
	/** By default, the smallest unit that gives a short chart. */
	groupBy?: CalendarUnit;
}

/** Also splits at `\`, since a session that was made on Windows can be read on any system. */
export const lastPartOf = (folder: string): string => basename(folder.replaceAll("\\", "/"));

export function projectFilter({ project: wanted }: CostQuery, projectOf: (cwd: string) => string) {
	return (project: string): boolean => {
		if (wanted === undefined) return true;
		if (isAbsolute(wanted)) return project === projectOf(wanted);
		return lastPartOf(project).toLowerCase() === wanted.toLowerCase();
	};
}

export const matchesModel = ({ model: wanted = "" }: CostQuery, model: string): boolean =>
	model.toLowerCase().includes(wanted.toLowerCase());
