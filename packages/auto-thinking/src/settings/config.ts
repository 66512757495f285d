import { setting } from "@pi-lean/core/settings";
import { wholeNumber } from "@pi-lean/core/text";
import * as v from "valibot";
import { LEVELS } from "../levels.ts";

export const PACKAGE_NAME = "pi-auto-thinking";
export const BUILT_IN = "builtin";

const CLASSIFIER = '"builtin", "provider/model" or null';
const Level = v.picklist(LEVELS, `one of ${LEVELS.join(", ")}`);

const Classifier = v.nullable(v.pipe(v.string(CLASSIFIER), v.regex(/^(builtin|[^/\s]+\/\S.*)$/, CLASSIFIER)));
const amount = (unit: string, most: number) => wholeNumber(`a whole number of ${unit} from 1 to ${most}`, 1, most);

export const ConfigSchema = v.object({
	enabled: setting(v.boolean("true or false"), true, "The master switch."),
	classifier: setting(
		Classifier,
		BUILT_IN,
		"What rates prompts: the built-in model, any chat or decision model that pi knows, or nothing.",
	),
	minLevel: setting(Level, "low", "The lowest level that is chosen."),
	maxLevel: setting(Level, "xhigh", "The highest level that is chosen."),
	timeoutMs: setting(amount("milliseconds", 600_000), 4000, "The time allowed for one rating."),
	maxTokens: setting(amount("tokens", 1_000_000), 4096, "The output cap for a chat classifier."),
	classifierLevel: setting(Level, "off", "The thinking level of a chat classifier's own call."),
});
export type Config = v.InferOutput<typeof ConfigSchema>;

/** A model's id may itself hold slashes. */
export function splitModel(name: string): [provider: string, id: string] {
	const [provider = "", ...id] = name.split("/");
	return [provider, id.join("/")];
}
