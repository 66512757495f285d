// The facts of `/lean`, as rows that the screen and the plain text both show.
import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { describeSaving, formatSaved, isTooSmallToShow, savedIn } from "../cost/ledger/index.ts";
import { formatCount, messageOf } from "../text/index.ts";
import { type Advice, type Card, PACKAGES, URGENCIES } from "./card.ts";

const PENDING = "working it out…";

export interface PackageRow {
	name: string;
	isInstalled: boolean;
	state: string;
}

export interface Overview {
	today: string;
	saved: string;
	context: string;
	/** From 0 to 1, if it is known. */
	contextShare?: number;
	next: Pick<Advice, "text" | "command">;
	packages: PackageRow[];
}

function describeSaved({ sessionManager }: ExtensionCommandContext): string {
	const saved = savedIn(sessionManager);
	if (isTooSmallToShow(saved)) return "nothing yet in this conversation";
	const isLoss = saved.cost <= 0 && saved.tokens <= 0;
	return isLoss
		? `nothing yet: this conversation has ${describeSaving(saved)}`
		: `about ${formatSaved(saved)} in this conversation`;
}

function describeContext(ctx: ExtensionCommandContext): Pick<Overview, "context" | "contextShare"> {
	const { tokens, contextWindow = 0 } = ctx.getContextUsage() ?? {};
	if (!tokens || contextWindow <= 0) return { context: "known after the next reply" };
	const contextShare = tokens / contextWindow;
	const size = `${formatCount(tokens)} of ${formatCount(contextWindow)} tokens`;
	return { context: `${Math.round(100 * contextShare)}% full, ${size}`, contextShare };
}

async function adviceOf(card: Card, ctx: ExtensionCommandContext): Promise<Advice | undefined> {
	const [problem] = (await card.settings(ctx)).problems;
	return problem ? { urgency: "problem", text: `Mend ${card.name}'s config: ${problem}` } : card.advice?.(ctx);
}

async function chooseAdvice(cards: readonly Card[], ctx: ExtensionCommandContext): Promise<Overview["next"]> {
	const failed = (card: Card) => (error: unknown) => ({
		urgency: "problem" as const,
		text: `${card.name} could not work out its advice: ${messageOf(error)}`,
	});
	const offered = await Promise.all(cards.map((card) => adviceOf(card, ctx).catch(failed(card))));
	if (!cards.some(({ name }) => name === "smart-reader"))
		offered.push({ urgency: "saving", text: "Add smart-reader, which saves the most: npm run add smart-reader" });
	const byUrgency = URGENCIES.flatMap((urgency) => offered.find((advice) => advice?.urgency === urgency) ?? []);
	return byUrgency[0] ?? { text: "Nothing to do. Work as usual." };
}

/** Some facts take a scan of all sessions. They are filled in later, and `onChange` is called for each. */
export function startOverview(cards: readonly Card[], ctx: ExtensionCommandContext, onChange = () => {}) {
	const pending: Promise<void>[] = [];
	function fillIn(ask: () => string | Promise<string>, put: (text: string) => void): void {
		const answer = Promise.resolve().then(ask);
		const text = answer.catch((error: unknown) => `not known: ${messageOf(error)}`);
		pending.push(text.then(put).then(onChange));
	}
	const packages = Object.entries(PACKAGES).map(([name, benefit]): PackageRow => {
		const card = cards.find((each) => each.name === name);
		const row = { name, isInstalled: card !== undefined, state: card ? PENDING : `not installed. It would ${benefit}` };
		if (card)
			fillIn(
				() => card.state(ctx),
				(state) => Object.assign(row, { state }),
			);
		return row;
	});
	const overview: Overview = {
		today: PENDING,
		saved: describeSaved(ctx),
		...describeContext(ctx),
		next: { text: PENDING },
		packages,
	};
	fillIn(
		() => cards.find(({ spending }) => spending)?.spending?.(ctx) ?? "not known without tool-stats",
		(today) => Object.assign(overview, { today }),
	);
	pending.push(
		chooseAdvice(cards, ctx)
			.then((next) => void Object.assign(overview, { next }))
			.then(onChange),
	);
	return { overview, finished: Promise.all(pending) };
}

export function overviewAsText({ today, saved, context, next, packages }: Overview): string {
	return [
		`Today: ${today}`,
		`Saved: ${saved}`,
		`Context: ${context}`,
		`Next: ${[next.text, next.command].filter(Boolean).join(" ")}`,
		"",
		...packages.map(({ name, state }) => `${name}: ${state}`),
		"",
		"/lean settings lists the settings.",
	].join("\n");
}
