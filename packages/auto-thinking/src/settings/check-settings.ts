// The config, and whether it is safe to act on.
import type { LoadedConfig } from "@pi-lean/core/settings";
import { rankOf } from "../levels.ts";
import type { Config } from "./config.ts";

/**
 * If one of these keys has a bad value, the key's default could do what the user meant to forbid. So nothing is rated
 * until the value is corrected.
 */
const LIMITING_KEYS = ["enabled", "classifier", "minLevel", "maxLevel"];
/** An unknown key that seems meant as a limiting key, such as "maxlevel" or "ceiling". It stops the rating too. */
const MISSPELT_LIMIT = /^(?!.*(?:tok|class))(?:max|min|.*l[ev]+l|ceil|floor|enab|disab)/i;

export interface Settings extends LoadedConfig<Config> {
	/** A config file names the classifier. */
	isClassifierExplicit: boolean;
	/** False after an error that could widen the limits. */
	isUsable: boolean;
}

export function checkSettings(loaded: LoadedConfig<Config>): Settings {
	const { config, sources, problems, rejected, unknown } = loaded;
	const isMinOverMax = rankOf(config.minLevel) > rankOf(config.maxLevel);
	return {
		...loaded,
		isClassifierExplicit: "classifier" in sources,
		problems: [
			...problems,
			...(isMinOverMax ? [`minLevel, ${config.minLevel}, is over maxLevel, ${config.maxLevel}`] : []),
		],
		isUsable:
			!isMinOverMax &&
			!rejected.some((key) => LIMITING_KEYS.includes(key)) &&
			!unknown.some((key) => MISSPELT_LIMIT.test(key)),
	};
}
