import { replaceReport } from "@pi-lean/core/disk";
import { fieldsOf, parsedIfJson } from "@pi-lean/core/text";
import type { CostReport } from "../summary/build-cost-report.ts";
import { CSV_COLUMNS, costAsCsv } from "./csv.ts";
import { costAsHtml } from "./html.ts";
import { costAsJson } from "./json.ts";
import { costAsMarkdown } from "./markdown.ts";
import { REPORT_MARK } from "./sections.ts";

export const FORMAT_NAMES = ["html", "md", "csv", "json"] as const;
export type Format = (typeof FORMAT_NAMES)[number];

export const FORMATS: Record<Format, (report: CostReport, withPrompts: boolean) => string> = {
	html: costAsHtml,
	md: costAsMarkdown,
	csv: costAsCsv,
	json: (report, withPrompts) => `${JSON.stringify(costAsJson(report, withPrompts), null, 2)}\n`,
};

function isCostReport(text: string): boolean {
	const firstLines = text.split(/\r?\n/, 2);
	if (firstLines.includes(`<!-- ${REPORT_MARK} -->`) || firstLines[0] === CSV_COLUMNS.join(",")) return true;
	const fields = fieldsOf(parsedIfJson(text));
	return ["total", "causes", "advice", "skippedFiles"].every((key) => key in fields);
}

/** Throws if the file exists and is not an earlier report. */
export const saveCostReport = (path: string, text: string): void => replaceReport(path, text, isCostReport);
