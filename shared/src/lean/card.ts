// What one package tells `/lean` about itself. The package that draws the screen may be of another version, so a card
// holds only plain data and functions.
import type { EventBus, ExtensionCommandContext } from "@earendil-works/pi-coding-agent";

const CHANNEL = "pi-lean/cards/v1";

/** What each package adds, in the order of the screen. */
export const PACKAGES = {
	"smart-reader": "outline files and fold old calls",
	"bulk-read": "read many files in one turn",
	xray: "show and trim what fills the context",
	"tool-stats": "show and limit your spending",
	"auto-thinking": "pick each prompt's thinking level",
};
export type PackageName = keyof typeof PACKAGES;

/** Most urgent first. */
export const URGENCIES = ["problem", "saving", "tip"] as const;

export interface Advice {
	urgency: (typeof URGENCIES)[number];
	/** One sentence. */
	text: string;
	/** A slash command that follows the advice. */
	command?: string;
}

export interface Setting {
	key: string;
	description: string;
	/** The user's own value, as it would be typed. */
	value: string;
	/** All possible values, if they are few. */
	choices?: string[];
	/** Saves a typed value, or the default for "default" or no text. Returns what to tell the user, or throws. */
	save(typed: string): Promise<string>;
}

export interface Settings {
	settings: Setting[];
	/** What is wrong in the config files. */
	problems: string[];
}

export interface Card {
	name: PackageName;
	/** A few words, such as "on · 22 old calls folded". */
	state(ctx: ExtensionCommandContext): string | Promise<string>;
	settings(ctx: ExtensionCommandContext): Promise<Settings>;
	advice?(ctx: ExtensionCommandContext): Promise<Advice | undefined>;
	/** What has been spent today, with any limit. */
	spending?(ctx: ExtensionCommandContext): Promise<string>;
}

export function offerCard(events: EventBus, card: Card): void {
	events.on(CHANNEL, (cards) => Array.isArray(cards) && cards.push(card));
}

/** The cards of the packages that are loaded. pi's event bus calls its listeners at once. */
export function collectCards(events: EventBus): Card[] {
	const cards: Card[] = [];
	events.emit(CHANNEL, cards);
	return Object.keys(PACKAGES).flatMap((name) => cards.find((card) => card.name === name) ?? []);
}
