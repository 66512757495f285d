import { type LoadedConfig, loadConfig, setting } from "@pi-lean/core/settings";
import { lazily, type Parsed, wholeNumber } from "@pi-lean/core/text";
import * as z from "zod/mini";

export const PACKAGE_NAME = "pi-smart-reader";
export const RECALL_TOOL = "smart_recall";

const LINES = "a whole number of lines, 1 or more";
const PERCENT = "a whole percentage from 10 to 100";
const TOOLS = "a list of tool names";
const GLOBS = "a list of globs";

export const Threshold = lazily(() => wholeNumber(LINES, 1));

const DEFAULTS = {
	enabled: true,
	threshold: 300,
	exclude: [],
	foldAtPercent: 70,
	foldEarly: true,
	keepTools: [],
	showSaved: true,
};

export const ConfigSchema = lazily(() => {
	const onOrOff = z.boolean("true or false");
	const globs = z.array(z.string(GLOBS).check(z.minLength(1, GLOBS)), GLOBS);
	return z.object({
		enabled: setting(onOrOff, DEFAULTS.enabled, "Whether long reads become outlines, and old calls are folded."),
		threshold: setting(Threshold(), DEFAULTS.threshold, "Only files with more lines than this are outlined."),
		exclude: setting(globs, DEFAULTS.exclude, "Globs of files whose reads are left as they are."),
		foldAtPercent: setting(
			wholeNumber(PERCENT, 10, 100),
			DEFAULTS.foldAtPercent,
			"Old calls are folded when the context is over this share of the window.",
		),
		foldEarly: setting(
			onOrOff,
			DEFAULTS.foldEarly,
			"Whether old calls are also folded before that, when it saves money.",
		),
		keepTools: setting(
			z.array(z.string(TOOLS), TOOLS),
			DEFAULTS.keepTools,
			"Names of tools whose calls a fold keeps whole.",
		),
		showSaved: setting(onOrOff, DEFAULTS.showSaved, "Whether pi's footer shows what pi-lean has saved."),
	});
});
export type Config = Parsed<typeof ConfigSchema>;

export const loadConfigFrom = (files: readonly string[]): LoadedConfig<Config> =>
	loadConfig(ConfigSchema, DEFAULTS, files);
