// Adds to the journal what only the session files know: the spending of a pi or a sub-agent that ran without this package.
import { stat } from "node:fs/promises";
import { readJsonLines } from "@pi-lean/core/disk";
import { findSessionFiles, readHeader, type SubAgents, subAgentsAmong, usageLogIn } from "@pi-lean/core/recordings";
import { hasErrorCode, messageOf } from "@pi-lean/core/text";
import { createBillingGuesser } from "../../billing/billing.ts";
import { createProjectFinder } from "../../projects/remember-worktrees.ts";
import { collectPayments, conversationNameOf, startOfSession } from "./collect-payments.ts";
import type { Journal } from "./journal.ts";

interface ImportOptions {
	agentFolder: string;
	/** Folders, or session files. A session file includes the sessions of its sub-agents. */
	roots: string[];
	/** A file that has not changed after this time is passed over. */
	since?: number;
	/** The conversation that all these sessions belong to, if that is known. */
	conversation?: string;
	/** A file that is in the journal already, or is being added in another way. */
	except?: string;
	signal: AbortSignal;
}

/** Reads only what each file has grown by. `failures` has each file or folder that could not be read, with the cause. */
export async function importFiles(
	journal: Journal,
	{ agentFolder, roots, since = 0, conversation, except, signal }: ImportOptions,
): Promise<{ subAgents: SubAgents; failures: string[] }> {
	const { files, failures } = await findSessionFiles(roots, usageLogIn(agentFolder));
	const subAgents = subAgentsAmong(files);
	const guess = createBillingGuesser(agentFolder);
	const { projectOf } = createProjectFinder(agentFolder);

	async function importFile(path: string): Promise<void> {
		const { size, mtimeMs, ctimeMs } = await stat(path);
		const known = journal.contents().bookmarks.get(path);
		if (Math.max(mtimeMs, ctimeMs) < since || size === known?.end) return;
		const header = readHeader(path);
		if (!header) return;
		// A file that has shrunk was rewritten, and is read from its start.
		const bookmark = known && known.end < size ? known : { end: 0, state: startOfSession() };
		const state = structuredClone(bookmark.state);
		const source = {
			project: projectOf(header.cwd),
			conversation: conversation ?? conversationNameOf(path),
			startedAt: header.startedAt,
			guessBilling: guess,
		};
		const collector = collectPayments(source, state);
		const { end } = await readJsonLines(path, bookmark.end, (entry) => {
			signal.throwIfAborted();
			collector.add(entry);
		});
		const payments = [...collector.payments, ...(await collector.toolPayments(path, subAgents, journal))];
		if (end !== known?.end) journal.add([...payments, { type: "bookmark", path, end, state }]);
	}

	for (const path of files) {
		if (path !== except)
			await importFile(path).catch((error: unknown) => {
				if (!hasErrorCode(error, "ENOENT")) failures.push(`${path}: ${messageOf(error)}`);
			});
		signal.throwIfAborted();
	}
	return { subAgents, failures };
}
