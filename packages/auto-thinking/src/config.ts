import * as z from "zod/mini";
import { LEVELS } from "./levels.ts";

export const PACKAGE_NAME = "pi-auto-thinking";
export const BUILT_IN = "builtin";

const CLASSIFIER = '"builtin", "provider/model" or null';
const Level = z.enum(LEVELS, `one of ${LEVELS.join(", ")}`);

function amount(unit: string, most: number) {
	const expected = `a whole number of ${unit} from 1 to ${most}`;
	return z.int(expected).check(z.minimum(1, expected), z.maximum(most, expected));
}

export const ConfigSchema = z.object({
	enabled: z._default(z.boolean("true or false"), true).check(z.describe("The master switch.")),
	classifier: z
		._default(z.nullable(z.string(CLASSIFIER).check(z.regex(/^(builtin|[^/\s]+\/\S.*)$/, CLASSIFIER))), BUILT_IN)
		.check(z.describe("What rates prompts: the built-in model, any chat or decision model that pi knows, or nothing.")),
	minLevel: z._default(Level, "low").check(z.describe("The lowest level that is chosen.")),
	maxLevel: z._default(Level, "xhigh").check(z.describe("The highest level that is chosen.")),
	timeoutMs: z._default(amount("milliseconds", 600_000), 4000).check(z.describe("The time allowed for one rating.")),
	maxTokens: z._default(amount("tokens", 1_000_000), 4096).check(z.describe("The output cap for a chat classifier.")),
	classifierLevel: z._default(Level, "off").check(z.describe("The thinking level of a chat classifier's own call.")),
});
export type Config = z.output<typeof ConfigSchema>;

/** A model's id may itself hold slashes. */
export function splitModel(name: string): [provider: string, id: string] {
	const [provider = "", ...id] = name.split("/");
	return [provider, id.join("/")];
}
