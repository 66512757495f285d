// The settings of all packages in pi's own settings list. Each change is saved at once.
import { type ExtensionCommandContext, getSettingsListTheme } from "@earendil-works/pi-coding-agent";
import { type Component, Input, parseKey, type SettingItem, SettingsList } from "@earendil-works/pi-tui";
import { messageOf, printable } from "../text/index.ts";
import { horizontalRule, openScreen, wrapText } from "../ui/index.ts";
import type { Card, Setting } from "./card.ts";

/** With a description and an outcome below them, these fit 24 rows. */
const VISIBLE_SETTINGS = 10;

export interface NamedSetting extends Setting {
	/** Such as "smart-reader threshold". */
	id: string;
}

export async function allSettings(cards: readonly Card[], ctx: ExtensionCommandContext): Promise<NamedSetting[]> {
	const named = async (card: Card) =>
		(await card.settings(ctx)).settings.map((setting) => ({ ...setting, id: `${card.name} ${setting.key}` }));
	return (await Promise.all(cards.map(named))).flat();
}

/** A line to type a value in. It stays open until `save` has succeeded, so that a refused value can be corrected. */
function editorFor(
	{ id, description }: NamedSetting,
	value: string,
	save: (typed: string) => void,
	cancel: () => void,
) {
	const input = Object.assign(new Input(), {
		focused: true,
		onSubmit: (typed: string) => (typed.trim() ? save(typed) : cancel()),
		onEscape: cancel,
	});
	const help = `${description}\nType a new value, or "default". Tab fills in the present one. Enter saves, and Esc cancels.`;
	return {
		render: (width) => [
			...wrapText(`${id} is now ${value}`, width),
			"",
			...input.render(width),
			"",
			...wrapText(help, width),
		],
		handleInput: (data) => (parseKey(data) === "tab" ? input.setValue(value) : input.handleInput(data)),
		invalidate() {},
	} satisfies Component;
}

export async function showSettings(cards: readonly Card[], ctx: ExtensionCommandContext): Promise<void> {
	const settings = await allSettings(cards, ctx);
	// Saves run one after the other, so that the last of several quick key presses wins.
	let saving = Promise.resolve();
	await openScreen<void>(ctx, (close, redraw) => {
		let outcome = { text: "Changes are saved at once, and hold for all your conversations.", isError: false };

		function save(setting: NamedSetting, typed: string, whenSaved = () => {}): void {
			saving = saving.then(async () => {
				try {
					outcome = { text: await setting.save(typed), isError: false };
					whenSaved();
				} catch (error) {
					outcome = { text: `Not saved: ${messageOf(error)}`, isError: true };
				}
				const saved = await allSettings(cards, ctx).catch(() => []);
				for (const { id, value } of saved) list.updateValue(id, printable(value));
				redraw();
			});
		}
		const items = settings.map((setting): SettingItem => {
			const { id, description, value, choices } = setting;
			const submenu: SettingItem["submenu"] = (current, done) =>
				editorFor(setting, current, (typed) => save(setting, typed, done), done);
			return {
				id,
				label: id,
				description,
				currentValue: printable(value),
				...(choices ? { values: choices } : { submenu }),
			};
		});
		function saveChoice(id: string, value: string): void {
			const setting = settings.find((each) => each.id === id);
			if (setting) save(setting, value);
		}
		const list = new SettingsList(items, VISIBLE_SETTINGS, getSettingsListTheme(), saveChoice, close, {
			enableSearch: true,
		});
		return {
			render: (frame) => [
				horizontalRule("pi-lean settings", "", frame),
				...list.render(frame.width),
				"",
				...wrapText(outcome.text, frame.width - 2).map(
					(line) => `  ${frame.theme.fg(outcome.isError ? "error" : "muted", line)}`,
				),
			],
			press: (_key, data) => list.handleInput(data),
		};
	});
	await saving;
}
