import { type ConfigSpec, canMatchATool, mayAdd, mayRaise, mayTurnOff, setting } from "@pi-lean/core/settings";
import { wholeNumber } from "@pi-lean/core/text";
import * as z from "zod/mini";

export const PACKAGE_NAME = "pi-smart-reader";
export const PAUSE_ENTRY = "pi-smart-reader/pause";

const LINES = "a whole number of lines, 1 or more";
const PERCENT = "a whole percentage from 10 to 100";
const TOKENS = "a whole number of tokens, 1000 or more, or null";
const TOOLS = "a list of tool names, in which only * is a wildcard";
const GLOBS = "a list of globs";

export const thresholdSchema = () => wholeNumber(LINES, 1);

const DEFAULTS = {
	enabled: true,
	threshold: 300,
	exclude: [],
	foldAtPercent: 70,
	foldAtTokens: null,
	foldEarly: true,
	keepTools: [],
	showSaved: true,
};

const onOrOff = () => z.boolean("true or false");

export const ConfigSchema = z.lazy(() =>
	z.object({
		enabled: setting(onOrOff(), DEFAULTS.enabled, "Whether long reads become outlines, and old calls are folded."),
		threshold: setting(thresholdSchema(), DEFAULTS.threshold, "Only files with more lines than this are outlined."),
		exclude: setting(
			z.array(z.string(GLOBS).check(z.minLength(1, GLOBS)), GLOBS),
			DEFAULTS.exclude,
			"Globs of files whose reads are left as they are.",
		),
		foldAtPercent: setting(
			wholeNumber(PERCENT, 10, 100),
			DEFAULTS.foldAtPercent,
			"Old calls are folded when the context is over this share of the window.",
		),
		foldAtTokens: setting(
			z.nullable(wholeNumber(TOKENS, 1000)),
			DEFAULTS.foldAtTokens,
			"Old calls are folded when the context is over this many tokens, whatever the window.",
		),
		foldEarly: setting(
			onOrOff(),
			DEFAULTS.foldEarly,
			"Whether old calls are also folded before that, when it saves money.",
		),
		keepTools: setting(
			z.array(z.string(TOOLS).check(z.refine(canMatchATool, TOOLS)), TOOLS),
			DEFAULTS.keepTools,
			"Names of tools whose calls a fold keeps whole. A * stands for any characters.",
		),
		showSaved: setting(onOrOff(), DEFAULTS.showSaved, "Whether pi's footer shows what pi-lean has saved."),
	}),
);
export type Config = z.infer<typeof ConfigSchema>;

/** Without the user's consent, a project may only make this package hide less from the model. */
export const CONFIG: ConfigSpec<Config> = {
	packageName: PACKAGE_NAME,
	schema: ConfigSchema,
	defaults: DEFAULTS,
	projectRules: {
		enabled: mayTurnOff,
		threshold: mayRaise,
		// A glob that starts with `!` could take back one of the user's exclusions.
		exclude: (wanted, usersValue) => usersValue.length === 0 || !wanted.some((glob) => glob.startsWith("!")),
		foldAtPercent: mayRaise,
		foldAtTokens: (wanted, usersValue) => wanted === null || (usersValue !== null && wanted >= usersValue),
		foldEarly: mayTurnOff,
		keepTools: mayAdd,
		showSaved: mayTurnOff,
	},
	explanations: { exclude: "can take back files that you have excluded" },
};
