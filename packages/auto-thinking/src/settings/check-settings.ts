// The config, and whether it is safe to act on.
import type { LoadedConfig } from "@pi-lean/core/settings";
import { rankOf } from "../levels.ts";
import type { Config } from "./config.ts";

/**
 * If one of these has a bad value, its default could do what the user meant to forbid. So nothing is rated until it is
 * corrected.
 */
const LIMITING_KEYS = ["enabled", "classifier", "minLevel", "maxLevel"];
/**
 * An unknown key that looks like an attempt at one of those, such as "maxlevel" or "ceiling". It has the same effect.
 */
const MISSPELT_LIMIT = /^(?!.*(?:tok|class))(?:max|min|.*l[ev]+l|ceil|floor|enab|disab)/i;

export interface Settings extends LoadedConfig<Config> {
	isClassifierExplicit: boolean;
	isUsable: boolean;
}

export function checkSettings(loaded: LoadedConfig<Config>): Settings {
	const { config, sources, problems, rejected, unknown } = loaded;
	const isInverted = rankOf(config.minLevel) > rankOf(config.maxLevel);
	return {
		...loaded,
		isClassifierExplicit: "classifier" in sources,
		problems: [
			...problems,
			...(isInverted ? [`minLevel, ${config.minLevel}, is over maxLevel, ${config.maxLevel}`] : []),
		],
		isUsable:
			!isInverted &&
			!rejected.some((key) => LIMITING_KEYS.includes(key)) &&
			!unknown.some((key) => MISSPELT_LIMIT.test(key)),
	};
}
