import type { ExtensionAPI, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { extensionCommands } from "../inventory/commands.ts";
import { messageOf } from "../text/index.ts";
import { tell } from "../ui/index.ts";
import { type Card, collectCards } from "./card.ts";
import { overviewAsText, startOverview } from "./overview.ts";
import { showOverview } from "./overview-screen.ts";
import { allSettings, showSettings } from "./settings-screen.ts";

const SET_USAGE = "/lean set PACKAGE KEY VALUE saves one, and without a value restores its default.";

async function runOverview(cards: Card[], pi: ExtensionAPI, ctx: ExtensionCommandContext): Promise<void> {
	if (ctx.mode !== "tui") {
		const { overview, finished } = startOverview(cards, ctx);
		await finished;
		return tell(ctx, overviewAsText(overview));
	}
	const commands = extensionCommands(pi).map(({ name }) => name);
	const choice = await showOverview(cards, ctx);
	if (!choice) return;
	if (choice === "settings") {
		await showSettings(cards, ctx);
		return runOverview(cards, pi, ctx);
	}
	// Only an extension's command can be run from here. Anything else would go to the model as a prompt.
	const canRun = commands.includes(/^\/(\S+)/.exec(choice.command)?.[1] ?? "");
	if (canRun) pi.sendUserMessage(choice.command, { expandPromptTemplates: true });
	else ctx.ui.setEditorText(choice.command);
}

async function runSettings(cards: Card[], ctx: ExtensionCommandContext): Promise<void> {
	if (ctx.mode === "tui") return showSettings(cards, ctx);
	const lines = (await allSettings(cards, ctx)).map(
		({ id, value, description }) => `${id}: ${value}\n  ${description}`,
	);
	tell(ctx, [...lines, SET_USAGE].join("\n"));
}

async function runSet(args: string, cards: Card[], ctx: ExtensionCommandContext): Promise<void> {
	const [, name, key = "", value = ""] = /^(?:pi-)?(\S+)\s*(\S*)\s*(.*)$/s.exec(args) ?? [];
	const card = cards.find((each) => each.name === name?.toLowerCase());
	if (!card) throw new Error(`name an installed package: ${cards.map((each) => each.name).join(", ")}`);
	const { settings } = await card.settings(ctx);
	const setting = settings.find((each) => each.key.toLowerCase() === key.toLowerCase());
	if (!setting) throw new Error(`name a setting of ${card.name}: ${settings.map((each) => each.key).join(", ")}`);
	tell(ctx, await setting.save(value));
}

export async function runCommand(args: string, pi: ExtensionAPI, ctx: ExtensionCommandContext): Promise<void> {
	const cards = collectCards(pi.events);
	const [, word = "", rest = ""] = /^(\S*)\s*(.*)$/s.exec(args.trim()) ?? [];
	const action = word.toLowerCase();
	try {
		if (action === "set") await runSet(rest, cards, ctx);
		else if (action === "settings" && !rest) await runSettings(cards, ctx);
		else if (["", "status"].includes(action) && !rest) await runOverview(cards, pi, ctx);
		else throw new Error(`"${args.trim()}" is not a command. Use /lean, /lean settings or /lean set PACKAGE KEY VALUE`);
	} catch (error) {
		tell(ctx, `lean: ${messageOf(error)}.`, "error");
	}
}
