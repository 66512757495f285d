// Everything that the view, the text and the JSON show.

import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { hasTrustRequiringProjectResources, SettingsManager } from "@earendil-works/pi-coding-agent";
import { type SessionSaving, savedIn } from "@pi-lean/core/cost/ledger";
import type { MarkedCalls } from "@pi-lean/core/events";
import { displayPath } from "@pi-lean/core/files";
import { appendsChanges, forcedPrompt, listMcpServers, listResources, type Resources } from "@pi-lean/core/inventory";
import { type Conversation, conversationOf, foldOf, LOAD_TOOL } from "@pi-lean/core/session";
import { DESCRIPTION } from "../description.ts";
import { loaderTokens } from "../on-demand/describe-loader.ts";
import { loadingModeFor } from "../on-demand/loading-mode.ts";
import { readLists } from "../tools/tool-list.ts";
import { askForFolds, markCalls } from "./ask-smart-reader.ts";
import { attribute } from "./attribute.ts";
import { addDeferralSwitches } from "./deferral-switches.ts";
import type { XrayHost } from "./host.ts";
import { type Measurement, measure } from "./measure.ts";
import { type Price, priceIn } from "./price.ts";
import { biggestFirst, type Category, itemsUnder, type MeasuredPiece, type Row } from "./row.ts";
import { toolSwitches } from "./switches.ts";

export interface Report extends Measurement, Resources {
	model: string;
	compactsAt?: number;
	categories: Record<Category, number>;
	rows: Row[];
	/** Whether this model is still sent a section, or a tool's schema, after it has been turned off. */
	appendsChanges: { sections: boolean; tools: boolean };
	xrayPath?: string;
	/** Works out what pi-lean saved. It reads the whole session, so for a long one the view is drawn first. */
	findSaved(): SessionSaving;
	price: Price;
	/** The tokens that `load_tools` adds when the first tool or skill is deferred. Zero if it is declared already. */
	loaderTokens: number;
	/** Whether pi-smart-reader, which folds and pins calls, is loaded. */
	canMarkCalls: boolean;
	/** The project already has files that pi reads only if the user trusts it. */
	alreadyNeedsTrust: boolean;
}

function categoryOf({ owner, section }: MeasuredPiece): Category {
	if (section === "skills") return "skills";
	if (section === "project_context" || section === "addendum") return "context";
	return owner === "tool" || section === "codemode" || section === "mcp_servers" ? "tools" : "base";
}

function noteMarks(messages: Row, { pinned, toFold }: MarkedCalls, conversation: Conversation): void {
	for (const row of itemsUnder(messages)) {
		const call = row.call && conversation.calls[row.call - 1];
		if (!call) continue;
		if (foldOf(conversation, call)) row.mark = "folded";
		else if (toFold.includes(call.number)) row.mark = "fold";
		else if (pinned.includes(call.number)) row.mark = "pin";
	}
}

export async function buildReport(host: XrayHost): Promise<Report> {
	const { pi, ctx, watch } = host;
	const lists = readLists(ctx);
	// With an empty list, this only asks smart-reader which calls are pinned or to be folded.
	const markedCalls = await markCalls(host, []).catch(() => undefined);
	const resources = await listResources(ctx, host);
	const measurement = measure(host, await askForFolds(host));
	const { pieces, messages, hasSentPrompt, window } = measurement;
	function shorten(path: string): string {
		const inProject = displayPath(path, ctx.cwd);
		const inHome = displayPath(path, homedir());
		return isAbsolute(inProject) && !isAbsolute(inHome) ? `~/${inHome}` : inProject;
	}
	const rows = attribute({
		...resources,
		pieces,
		tools: pi.getAllTools(),
		toolSwitches: toolSwitches(pi, lists.tools, host.tools),
		servers: listMcpServers(pi, ctx, watch),
		hasCustomPrompt: Boolean(ctx.getSystemPromptOptions().customPrompt),
		shorten,
	});
	addDeferralSwitches(rows, pi, lists, host.onDemand);
	if (markedCalls) noteMarks(messages, markedCalls, conversationOf(ctx.sessionManager));
	const categories = { base: 0, context: 0, skills: 0, tools: 0, messages: messages.tokens };
	for (const piece of pieces) categories[categoryOf(piece)] += piece.tokens;
	const compaction = SettingsManager.inMemory(pi.getSettings()).getCompactionSettings(ctx.model);
	const { sessionManager } = ctx;
	const hasLoader = pieces.some(({ owner, key }) => owner === "tool" && key === LOAD_TOOL);
	return {
		...measurement,
		...resources,
		model: ctx.model?.id ?? "no model",
		compactsAt: compaction.enabled && window > 0 ? Math.max(0, window - compaction.reserveTokens) : undefined,
		categories,
		rows: biggestFirst([...rows, messages]),
		appendsChanges: appendsChanges(hasSentPrompt && forcedPrompt(ctx) === undefined ? ctx.model : undefined),
		findSaved: () => savedIn(sessionManager),
		price: priceIn(ctx, measurement.total, measurement.hasPendingChange),
		loaderTokens: hasLoader ? 0 : loaderTokens(loadingModeFor(ctx.model)),
		canMarkCalls: markedCalls !== undefined,
		alreadyNeedsTrust: hasTrustRequiringProjectResources(ctx.cwd),
		xrayPath: pi.getCommands().find(({ description }) => description === DESCRIPTION)?.sourceInfo.path,
	};
}
