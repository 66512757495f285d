// Everything that the view, the text and the JSON show.

import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { SettingsManager } from "@earendil-works/pi-coding-agent";
import { type SessionSaving, savedIn } from "@pi-lean/core/bill";
import { displayPath } from "@pi-lean/core/files";
import {
	forcedPrompt,
	type Host,
	keepsOld,
	listMcpServers,
	listResources,
	type Resources,
} from "@pi-lean/core/inventory";
import { DESCRIPTION } from "../description.ts";
import { askForFolds } from "./ask-for-folds.ts";
import { attribute } from "./attribute.ts";
import { type Measurement, measure } from "./measure.ts";
import { biggestFirst, type Category, type Row, type Share } from "./row.ts";

export interface Report extends Measurement, Resources {
	model: string;
	/** Zero without a model. */
	window: number;
	compactsAt?: number;
	categories: Record<Category, number>;
	rows: Row[];
	/** What stays in the conversation when it is turned off. */
	keeps: { sections: boolean; tools: boolean };
	ownPath?: string;
	saved: SessionSaving;
}

function categoryOf({ owner, section }: Share): Category {
	if (section === "skills") return "skills";
	if (section === "project_context" || section === "addendum") return "context";
	return owner === "tool" || section === "codemode" || section === "mcp_servers" ? "tools" : "base";
}

export async function buildReport(host: Host): Promise<Report> {
	const { pi, ctx, watch } = host;
	const listed = await listResources(ctx, host);
	const measurement = measure(host, await askForFolds(host));
	const { shares, messages, hasSentPrompt } = measurement;
	function shorten(path: string): string {
		const [inProject, inHome] = [displayPath(path, ctx.cwd), displayPath(path, homedir())];
		return isAbsolute(inProject) && !isAbsolute(inHome) ? `~/${inHome}` : inProject;
	}
	const rows = attribute({
		...listed,
		shares,
		tools: pi.getAllTools(),
		servers: listMcpServers(pi, ctx, watch),
		hasCustomPrompt: Boolean(ctx.getSystemPromptOptions().customPrompt),
		shorten,
	});
	const categories = { base: 0, context: 0, skills: 0, tools: 0, messages: messages.tokens };
	for (const share of shares) categories[categoryOf(share)] += share.tokens;
	const window = ctx.getContextUsage()?.contextWindow ?? 0;
	const compaction = SettingsManager.inMemory(pi.getSettings()).getCompactionSettings(ctx.model);
	return {
		...measurement,
		...listed,
		model: ctx.model?.id ?? "no model",
		window,
		compactsAt: compaction.enabled && window > 0 ? Math.max(0, window - compaction.reserveTokens) : undefined,
		categories,
		rows: biggestFirst([...rows, messages]),
		keeps: keepsOld(hasSentPrompt && forcedPrompt(ctx) === undefined ? ctx.model : undefined),
		saved: savedIn(ctx.sessionManager),
		ownPath: pi.getCommands().find(({ description }) => description === DESCRIPTION)?.sourceInfo.path,
	};
}
