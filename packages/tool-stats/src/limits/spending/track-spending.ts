// Keeps the journal up to date from one session: with its own payments at once, and with other session files now and then.
import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { sessionFolders } from "@pi-lean/core/recordings";
import { timeIn } from "@pi-lean/core/text";
import { type Billing, providerOf } from "../../billing/billing.ts";
import { createProjectFinder } from "../../projects/remember-worktrees.ts";
import { collectPayments, conversationNameOf, startOfSession } from "./collect-payments.ts";
import { importFiles } from "./import-files.ts";
import { openJournal } from "./journal.ts";
import { handDownConversation, parentConversation, stopHandingDown } from "./parent-conversation.ts";

const SCAN_INTERVAL_MS = 60_000;

export interface SpendingOptions {
	agentFolder: string;
	/** When this process opened the session. Older entries are read from the session's file. */
	openedAt: number;
	/** Aborted when the session ends. */
	signal: AbortSignal;
	billingOf(provider: string): Billing;
	/** Gets each reason for which the total may be too low. */
	onProblem(problem: string): void;
}

/** `ctx` can be the context of any event in the session. */
export function trackSpending(ctx: ExtensionContext, options: SpendingOptions) {
	const { agentFolder, openedAt, signal, onProblem } = options;
	const { sessionManager } = ctx;
	const sessionFile = sessionManager.getSessionFile();
	const journal = openJournal(agentFolder);
	const thisConversation = sessionFile ? conversationNameOf(sessionFile) : sessionManager.getSessionId();
	// A conversation is named after its main session's file, so a file with another name is a sub-agent's.
	const isInParentsFolder = sessionFile !== undefined && !sessionFile.endsWith(`${thisConversation}.jsonl`);
	const outsideParent = isInParentsFolder ? undefined : parentConversation(ctx);
	const isSubAgent = isInParentsFolder || outsideParent !== undefined;
	const projects = createProjectFinder(agentFolder);
	const source = {
		project: projects.projectOf(ctx.cwd),
		conversation: outsideParent ?? thisConversation,
		isOfOutsideSubAgent: outsideParent ? true : undefined,
		startedAt: timeIn(sessionManager.getHeader()?.timestamp) ?? openedAt,
		guessBilling: (model: string) => options.billingOf(providerOf(model)),
	};
	void projects.remember();
	if (!isSubAgent) signal.addEventListener("abort", () => stopHandingDown(thisConversation));
	const state = startOfSession(ctx.model && `${ctx.model.provider}/${ctx.model.id}`);
	const recordedIds = new Set<string>();
	let hasImportedConversation = false;
	let lastScanAt = 0;

	function unrecordedEntries(): SessionEntry[] {
		const entries: SessionEntry[] = [];
		let entry = sessionManager.getLeafEntry();
		while (entry && !recordedIds.has(entry.id) && Date.parse(entry.timestamp) >= openedAt) {
			entries.push(entry);
			recordedIds.add(entry.id);
			entry = entry.parentId ? sessionManager.getEntry(entry.parentId) : undefined;
		}
		return entries.reverse();
	}

	async function importFrom(roots: string[], more: { since?: number; conversation?: string; except?: string }) {
		const { subAgents, failures } = await importFiles(journal, { agentFolder, roots, signal, ...more });
		if (failures[0]) onProblem(failures[0]);
		return subAgents;
	}

	async function scan(since: number): Promise<void> {
		lastScanAt = Date.now();
		const { folders, problems } = sessionFolders(ctx);
		for (const problem of problems) onProblem(problem);
		await importFrom(folders, { since });
	}

	return {
		...source,
		journal,
		isSubAgent,
		/** Tells sub-agents their conversation, even without a cap: a later cap must not count a sub-agent twice. */
		handDownConversation(): void {
			if (!isSubAgent && !signal.aborted) handDownConversation(thisConversation, ctx);
		},
		/** Adds the payments that this session has made since the last call. */
		async recordNewPayments(): Promise<void> {
			const collector = collectPayments(source, state);
			for (const entry of unrecordedEntries()) collector.add(entry);
			journal.add(collector.payments);
			if (!collector.hasToolPayments()) return;
			// A tool's payment may be for a sub-agent whose payments are in the journal already, so the journal is read anew.
			await journal.refresh(Date.now());
			// A session without a file gives "", which `findSessionFiles` skips.
			const roots = [sessionFile ?? "", ...collector.namedFiles()];
			const subAgents = await importFrom(roots, { conversation: source.conversation, except: sessionFile });
			journal.add(await collector.toolPayments(sessionFile ?? source.conversation, subAgents, journal));
		},
		/** Whether any pi process has scanned the session files for the period from `since`, after that period began. */
		isCovered: (since: number): boolean =>
			journal.contents().scans.some((each) => each.since <= since && each.time >= since),
		async coverPeriod(since: number): Promise<void> {
			await scan(since);
			journal.add([{ type: "scan", time: lastScanAt, since }]);
		},
		/** Reads what a resumed conversation spent before this process opened it. */
		async coverConversation(): Promise<void> {
			if (!hasImportedConversation && sessionFile) await importFrom([sessionFile], {});
			hasImportedConversation = true;
		},
		/** Looks for spending that no other process has added. Without `since`, looks only at this conversation. */
		async scanIfDue(since: number | undefined): Promise<void> {
			if (Date.now() - lastScanAt < SCAN_INTERVAL_MS) return;
			lastScanAt = Date.now();
			await (since === undefined ? importFrom([sessionFile ?? ""], {}) : scan(since));
		},
	};
}

export type Spending = ReturnType<typeof trackSpending>;
