// Makes a package's entries in the settings menu from the zod schema of its config.
import { isDeepStrictEqual } from "node:util";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { type ConfigSpec, configFiles, loadConfig, quoteValue, updateJsonFile } from "../settings/index.ts";
import { fieldsOf, stringsIn } from "../text/index.ts";
import type { Setting, Settings } from "./card.ts";
import { formatTyped, parseTyped } from "./typed-values.ts";

/** Lets the package act on a saved setting. It may return a sentence for the user, such as when the change applies. */
type AfterSaving = (key: string) => string | undefined | Promise<string | undefined>;

export async function settingsOf<Config extends object>(
	spec: ConfigSpec<Config>,
	ctx: ExtensionContext,
	afterSaving?: AfterSaving,
): Promise<Settings> {
	const files = configFiles(spec.packageName, ctx.cwd);
	const { userConfig, problems } = loadConfig(spec, ctx);
	const properties = fieldsOf(z.toJSONSchema(spec.schema, { unrepresentable: "any" }).properties);

	function settingFor(key: string): Setting {
		const { description, type, enum: words } = fieldsOf(properties[key]);
		const problemWith = (value: unknown) => spec.schema.safeParse({ [key]: value }).error?.issues[0]?.message;
		const accepts = (value: unknown) => problemWith(value) === undefined;
		const shown = (config: object) => formatTyped(fieldsOf(config)[key], accepts);

		async function save(typed: string): Promise<string> {
			const isReset = /^\s*(?:default)?\s*$/i.test(typed);
			const value = isReset ? undefined : parseTyped(typed, accepts);
			// No schema accepts a symbol, so checking one yields the message that says what the setting expects.
			if (!isReset && value === undefined)
				throw new Error(`${key} must be ${problemWith(Symbol())}, not ${quoteValue(typed)}`);
			await updateJsonFile(files.user, { [key]: value });
			const saved = loadConfig(spec, ctx);
			const isOverruled = !isDeepStrictEqual(fieldsOf(saved.config)[key], fieldsOf(saved.userConfig)[key]);
			const inProject = isOverruled && `In this project, ${files.project} makes it ${shown(saved.config)}.`;
			return [`Saved: ${key} is ${shown(saved.userConfig)}.`, inProject, await afterSaving?.(key)]
				.filter(Boolean)
				.join(" ");
		}
		return {
			key,
			description: `${String(description ?? "")} Default: ${shown(spec.defaults)}.`,
			value: shown(userConfig),
			choices: type === "boolean" ? ["on", "off"] : words ? stringsIn(words) : undefined,
			save,
		};
	}
	return { settings: Object.keys(spec.defaults).map(settingFor), problems };
}
