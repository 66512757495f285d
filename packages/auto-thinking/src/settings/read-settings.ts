// The user's config with the project's over it. pi trusts a project without asking when this file is all that it has,
// so a project may not send prompts anywhere new, or raise what the user has limited.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { configFiles } from "@pi-lean/core/settings";
import { rankOf } from "../levels.ts";
import { BUILT_IN, type Config, loadConfigFrom, PACKAGE_NAME, splitModel } from "./config.ts";

/**
 * If one of these has a bad value, its default could do what the user meant to forbid. So nothing is rated until it is
 * corrected.
 */
const LIMITING_KEYS = ["enabled", "classifier", "minLevel", "maxLevel"];
/**
 * An unknown key that looks like an attempt at one of those, such as "maxlevel" or "ceiling". It has the same effect.
 */
const MISSPELT_LIMIT = /^(?!.*(?:tok|class))(?:max|min|.*l[ev]+l|ceil|floor|enab|disab)/i;

export interface Settings {
	config: Config;
	isClassifierExplicit: boolean;
	/** Bad values, and what the project asked for and may not. */
	problems: string[];
	isUsable: boolean;
}

/** For each key that a project may not set freely: why its value is refused, or a false value if it is acceptable. */
function reasonsToRefuse(project: Config, user: Config, isSet: (key: string) => boolean, activeProvider?: string) {
	const providerOf = ({ classifier }: Config) => classifier && classifier !== BUILT_IN && splitModel(classifier)[0];
	const provider = providerOf(project);
	const overCeiling = `it is over your maxLevel, ${user.maxLevel}`;
	return {
		classifier:
			provider &&
			![providerOf(user), activeProvider].includes(provider) &&
			`neither your config nor the active model uses ${provider}`,
		minLevel: rankOf(project.minLevel) > rankOf(user.maxLevel) && overCeiling,
		maxLevel: rankOf(project.maxLevel) > rankOf(user.maxLevel) && overCeiling,
		maxTokens: isSet("maxTokens") && project.maxTokens > user.maxTokens && "it is over yours",
		classifierLevel:
			isSet("classifierLevel") && rankOf(project.classifierLevel) > rankOf(user.classifierLevel) && "it is over yours",
	};
}

export function readSettings(ctx: ExtensionContext): Settings {
	const files = configFiles(PACKAGE_NAME, ctx);
	const [userFile, projectFile] = files;
	const [user, merged] = [loadConfigFrom([userFile]), loadConfigFrom(files)];
	const refused = Object.entries(
		reasonsToRefuse(merged.config, user.config, (key) => key in user.sources, ctx.model?.provider),
	).filter(([key, why]) => why && projectFile !== undefined && merged.sources[key] === projectFile);
	const isRefused = (key: string) => refused.some(([each]) => each === key);
	const usersOwnValues = Object.entries(user.config).filter(([key]) => isRefused(key));
	const config = { ...merged.config, ...Object.fromEntries(usersOwnValues) };
	const isInverted = rankOf(config.minLevel) > rankOf(config.maxLevel);
	return {
		config,
		isClassifierExplicit: "classifier" in (isRefused("classifier") ? user : merged).sources,
		problems: [
			...merged.problems,
			...refused.map(([key, why]) => `${projectFile}: "${key}" is ignored, because ${why}`),
			...(isInverted ? [`minLevel, ${config.minLevel}, is over maxLevel, ${config.maxLevel}`] : []),
		],
		isUsable:
			!isInverted &&
			!merged.rejected.some((key) => LIMITING_KEYS.includes(key)) &&
			!merged.unknown.some((key) => MISSPELT_LIMIT.test(key)),
	};
}
