// `/auto-thinking min LEVEL` and `max LEVEL`.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { configFiles, updateJsonFile } from "@pi-lean/core/settings";
import { printable } from "@pi-lean/core/text";
import { LEVELS, rankOf } from "../levels.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { PACKAGE_NAME } from "../settings/config.ts";

/** Saves a bound in the user's config, and returns what to tell the user. Throws an error that names the cause. */
export async function saveBound(
	bound: "min" | "max",
	typed: string,
	ctx: ExtensionContext,
	runtime: Runtime,
): Promise<string> {
	const level = LEVELS.find((each) => each === typed);
	if (!level) throw new Error(`${bound} takes one of ${LEVELS.join(", ")}${typed && `, not "${printable(typed)}"`}`);
	const key = bound === "min" ? "minLevel" : "maxLevel";
	const { userConfig } = runtime.refresh(ctx);
	const minLevel = bound === "min" ? level : userConfig.minLevel;
	const maxLevel = bound === "max" ? level : userConfig.maxLevel;
	if (rankOf(minLevel) > rankOf(maxLevel)) {
		const remedy = `/auto-thinking ${bound === "min" ? "max" : "min"} ${level}`;
		throw new Error(`the minimum, ${minLevel}, would be over the maximum, ${maxLevel}. Use ${remedy} first`);
	}

	const files = configFiles(PACKAGE_NAME, ctx.cwd);
	await updateJsonFile(files.user, { [key]: level });
	const saved = `auto-thinking chooses from ${minLevel} to ${maxLevel}, from the next prompt on. Saved in ${printable(files.user)}`;
	if (runtime.hasShutDown()) return saved;
	const { config, whyInactive } = runtime.refresh(ctx);
	const isOverriddenByProject = config[key] !== level;
	return [
		saved,
		...(isOverriddenByProject ? [`Here the ${bound}imum stays ${config[key]}, from ${printable(files.project)}`] : []),
		...(whyInactive ? [`It is not active now: ${whyInactive}.`] : []),
	].join("\n");
}
