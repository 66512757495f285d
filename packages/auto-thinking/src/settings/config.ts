import { type ConfigSpec, mayLower, mayNotChange, mayTurnOff, type ProjectRule, setting } from "@pi-lean/core/settings";
import { wholeNumber } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { LEVELS, type Level, rankOf } from "../levels.ts";

export const PACKAGE_NAME = "pi-auto-thinking";
export const BUILT_IN = "builtin";

const CLASSIFIER_FORMS = '"builtin", "provider/model" or null';

const level = () => z.enum(LEVELS, `one of ${LEVELS.join(", ")}`);
const classifier = () =>
	z.nullable(z.string(CLASSIFIER_FORMS).check(z.regex(/^(builtin|[^/\s]+\/\S.*)$/, CLASSIFIER_FORMS)));
const amount = (unit: string, most: number) => wholeNumber(`a whole number of ${unit} from 1 to ${most}`, 1, most);

const DEFAULTS = {
	enabled: true,
	classifier: BUILT_IN,
	minLevel: "low",
	maxLevel: "xhigh",
	timeoutMs: 4000,
	maxTokens: 4096,
	classifierLevel: "off",
} as const;

export const ConfigSchema = z.lazy(() =>
	z.object({
		enabled: setting(z.boolean("true or false"), DEFAULTS.enabled, "The master switch."),
		classifier: setting(
			classifier(),
			DEFAULTS.classifier,
			"What rates prompts: the built-in model, any chat or decision model that pi knows, or nothing.",
		),
		minLevel: setting(level(), DEFAULTS.minLevel, "The lowest level that is chosen."),
		maxLevel: setting(level(), DEFAULTS.maxLevel, "The highest level that is chosen."),
		timeoutMs: setting(amount("milliseconds", 600_000), DEFAULTS.timeoutMs, "The time allowed for one rating."),
		maxTokens: setting(amount("tokens", 1_000_000), DEFAULTS.maxTokens, "The output cap for a chat classifier."),
		classifierLevel: setting(level(), DEFAULTS.classifierLevel, "The thinking level of a chat classifier's own call."),
	}),
);
export type Config = z.infer<typeof ConfigSchema>;

/** Splits "provider/model" at the first slash. A model's id may itself hold slashes. */
export function splitModel(name: string): [provider: string, id: string] {
	const [provider = "", ...id] = name.split("/");
	return [provider, id.join("/")];
}

const mayLowerLevel: ProjectRule<Level> = (wanted, usersValue) => mayLower(rankOf(wanted), rankOf(usersValue));

/** A project needs consent to send prompts anywhere new, make them cost more, or leave the user's bounds. */
export const CONFIG: ConfigSpec<Config> = {
	packageName: PACKAGE_NAME,
	schema: ConfigSchema,
	defaults: DEFAULTS,
	projectRules: {
		enabled: mayTurnOff,
		classifier: (wanted, usersValue) =>
			wanted === usersValue || wanted === null || (wanted === BUILT_IN && usersValue !== null),
		// A higher minimum costs more, and a lower one gives less thought than the user has asked for.
		minLevel: mayNotChange,
		maxLevel: mayLowerLevel,
		timeoutMs: mayLower,
		maxTokens: mayLower,
		classifierLevel: mayLowerLevel,
	},
	explanations: { classifier: "is given parts of your prompts and of the replies to rate" },
};
