// /tool-stats import: adds what pi's session files hold and the log does not.

import { existsSync } from "node:fs";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { appendJsonLines, readJsonLines } from "@pi-lean/core/disk";
import { findSessionFiles, sessionFolders } from "@pi-lean/core/recordings";
import { withLock } from "@pi-lean/core/settings";
import { addTo, fieldsOf, formatCount, messageOf, plural, pluralWithCommas } from "@pi-lean/core/text";
import { compact } from "es-toolkit";
import type { ShowProgress } from "../../screen/progress.ts";
import { type LogRecord, logPath } from "../log/record.ts";
import { ownersIn } from "./owners.ts";
import { MAX_NESTED_CALLS, readSessionRecords } from "./read-session-records.ts";

/**
 * Reads the log, and returns a filter that drops the records that it already holds. Records that pass count as known
 * from then on, so that a fork of a session adds nothing twice.
 */
async function createDuplicateFilter(log: string): Promise<(records: LogRecord[]) => LogRecord[]> {
	const countById = new Map<unknown, number>();
	// An "offer" record lists what a conversation could have used. One that was written live has no id, so it is matched
	// by its session.
	const sessionsRecordedLive = new Set<unknown>();
	if (existsSync(log)) {
		await readJsonLines(log, 0, (value) => {
			const { id, kind, session } = fieldsOf(value);
			if (id !== undefined) addTo(countById, id);
			else if (kind === "offer") sessionsRecordedLive.add(session);
		});
	}
	return (records) => {
		// Ids are counted and not merely noted, since a few providers give all the calls of one reply the same id.
		const countInFile = new Map<unknown, number>();
		return records.filter(({ id, kind, session }) => {
			const count = addTo(countInFile, id);
			if (count <= (countById.get(id) ?? 0)) return false;
			countById.set(id, count);
			return kind !== "offer" || !sessionsRecordedLive.has(session);
		});
	};
}

/** Returns what to tell the user. Entries after `until` are left out. */
export async function importSessions(
	pi: ExtensionAPI,
	ctx: ExtensionContext,
	show: ShowProgress,
	until = Number.POSITIVE_INFINITY,
): Promise<string> {
	const log = logPath();
	const owners = ownersIn(pi);
	const { folders, problems } = sessionFolders(ctx);
	const { files, failures } = await findSessionFiles(folders, log);
	// Two imports at once would each add the same records.
	return withLock(log, "another import is running", async () => {
		// Later events are recorded live, perhaps after the log has been read here, so importing them would count them
		// twice.
		const startedAt = Math.min(until, Date.now());
		const onlyNew = await createDuplicateFilter(log).catch((error: unknown) => {
			throw new Error(`${log} cannot be read: ${messageOf(error)}`);
		});
		const total = { sessions: 0, uses: 0, known: 0, skippedLines: 0, truncatedResults: 0 };
		const countUses = (records: LogRecord[]) => records.filter(({ kind }) => kind !== "offer").length;
		for (const [done, file] of files.entries()) {
			show(`importing ${done + 1}/${files.length}`);
			const found = await readSessionRecords(file, owners, startedAt).catch((error: unknown) => {
				failures.push(`${file}: ${messageOf(error)}`);
			});
			if (!found) continue;
			// This call is made only because it throws once the user has left pi's running session. Every look-up of an owner
			// then fails, which must end the import and not be counted as bad lines.
			pi.getActiveTools();
			const newRecords = onlyNew(found.records);
			if (newRecords.length > 0) appendJsonLines(log, newRecords);
			total.sessions++;
			total.uses += countUses(newRecords);
			total.known += countUses(found.records) - countUses(newRecords);
			total.skippedLines += found.skippedLines;
			total.truncatedResults += found.truncatedResults;
		}
		return compact([
			`Imported ${pluralWithCommas(total.uses, "use")} from ${plural(total.sessions, "session file")}.`,
			total.known > 0 && `Already counted: ${formatCount(total.known)}.`,
			total.skippedLines > 0 && `Not understood: ${plural(total.skippedLines, "line")}.`,
			total.truncatedResults > 0 &&
				`In ${plural(total.truncatedResults, "result")}, pi stored only the first ${MAX_NESTED_CALLS} nested calls.`,
			failures.length > 0 && `Passed over ${plural(failures.length, "file")}, such as ${failures[0]}.`,
			...problems.map((problem) => `${problem}.`),
			"Session files do not record templates or commands.",
		]).join(" ");
	});
}
