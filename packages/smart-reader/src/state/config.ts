import { setting } from "@pi-lean/core/settings";
import { wholeNumber } from "@pi-lean/core/text";
import * as v from "valibot";

export const PACKAGE_NAME = "pi-smart-reader";

const LINES = "a whole number of lines, 1 or more";
const PERCENT = "a whole percentage from 10 to 100";
const GLOBS = "a list of globs";

export const Threshold = wholeNumber(LINES, 1);
const Switch = v.boolean("true or false");
const Globs = v.array(v.pipe(v.string(GLOBS), v.minLength(1, GLOBS)), GLOBS);

export const ConfigSchema = v.object({
	enabled: setting(Switch, true, "Whether long reads become outlines, and old reads are folded."),
	threshold: setting(Threshold, 300, "Only files with more lines than this are outlined."),
	exclude: setting(Globs, [], "Globs of files whose reads are left as they are."),
	foldAtPercent: setting(
		wholeNumber(PERCENT, 10, 100),
		70,
		"Old reads are folded when the context is over this share of the window.",
	),
	foldEarly: setting(
		Switch,
		true,
		"Whether superseded and idle reads are also folded between runs, when that saves money.",
	),
});
