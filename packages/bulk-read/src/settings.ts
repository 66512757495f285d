// The settings come from the config file, and an environment variable overrules the file.
import { type ConfigSpec, mayLower, mayNotChange, mayTurnOff, setting } from "@pi-lean/core/settings";
import { wholeNumber } from "@pi-lean/core/text";
import * as z from "zod/mini";

/** Below this, not even the opening line and a follow-up call fit. */
export const MIN_BUDGET = 200;
/** Enough for any call to show something, so that follow-ups get on. A result may take this even in a full window. */
export const MIN_USEFUL_BUDGET = 1000;

const DEFAULTS = { enabled: true, maxChars: 24_000, perFile: 9600, orderCalls: true };

const onOrOff = () => z.boolean("true or false");
const characters = (least: number) => wholeNumber(`a whole number of characters, ${least} or more`, least);

const Schema = z.lazy(() =>
	z.object({
		enabled: setting(onOrOff(), DEFAULTS.enabled, "Whether the model gets bulk_read, and its calls run in order."),
		maxChars: setting(
			characters(MIN_BUDGET),
			DEFAULTS.maxChars,
			"The characters that one call returns, unless it asks for more.",
		),
		perFile: setting(characters(1), DEFAULTS.perFile, "A file with more characters than this is shown as an outline."),
		orderCalls: setting(
			onOrOff(),
			DEFAULTS.orderCalls,
			"Whether a reply that edits or writes runs its calls in order.",
		),
	}),
);
export type Settings = z.infer<typeof Schema>;

export const CONFIG: ConfigSpec<Settings> = {
	packageName: "pi-bulk-read",
	schema: Schema,
	defaults: DEFAULTS,
	// A lower `perFile` hides more from the model, and a higher one costs more.
	projectRules: { enabled: mayTurnOff, maxChars: mayLower, perFile: mayNotChange, orderCalls: mayTurnOff },
};

export const VARIABLES: Record<string, string> = {
	enabled: "BULK_READ_OFF",
	maxChars: "BULK_READ_MAX_CHARS",
	perFile: "BULK_READ_PER_FILE",
	orderCalls: "BULK_READ_ORDER",
} satisfies Record<keyof Settings, string>;

export function withVariables(config: Settings, env: NodeJS.ProcessEnv): { settings: Settings; problems: string[] } {
	const problems: string[] = [];
	function variable<T>(key: keyof Settings, expected: string, parse: (value: string) => T | undefined): T | undefined {
		const value = env[VARIABLES[key] ?? ""]?.trim();
		const parsed = value ? parse(value) : undefined;
		if (value && parsed === undefined)
			problems.push(`${VARIABLES[key]} must be ${expected}, not ${JSON.stringify(value)}. It is ignored.`);
		return parsed;
	}
	const size = (key: "maxChars" | "perFile", least: number) =>
		variable(key, `a whole number of characters, ${least} or more (default ${DEFAULTS[key]})`, (value) =>
			/^\d{1,15}$/.test(value) && Number(value) >= least ? Number(value) : undefined,
		);
	const flag = (key: keyof Settings) =>
		variable(key, "1 or 0", (value) => (/^(1|true|0|false)$/i.test(value) ? /^[1t]/i.test(value) : undefined));
	// The variable for this setting, BULK_READ_OFF, says the opposite of it.
	const isTurnedOff = flag("enabled");
	const enabled = isTurnedOff === undefined ? config.enabled : !isTurnedOff;
	const settings = {
		enabled,
		maxChars: size("maxChars", MIN_BUDGET) ?? config.maxChars,
		perFile: size("perFile", 1) ?? config.perFile,
		orderCalls: (flag("orderCalls") ?? config.orderCalls) && enabled,
	};
	return { settings, problems };
}
