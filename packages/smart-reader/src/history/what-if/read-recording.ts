// Reads a session file's payments, and the messages of its last branch. A "stretch" is the part of that branch between
// two compactions, and is replayed by itself.
import type { Message } from "@earendil-works/pi-ai";
import { type Charge, createLedger } from "@pi-lean/core/cost/ledger";
import {
	firstWordsIn,
	type Header,
	keyOf,
	nameIn,
	type Originals,
	readIntoLedger,
	type SubAgents,
	type ToolPayment,
	watchForToolPayments,
} from "@pi-lean/core/recordings";
import { fieldsOf, isRecord } from "@pi-lean/core/text";

/** `charge` is absent where nothing was paid, or where the payment was copied from another session. */
export interface Recorded {
	message: Message;
	charge?: Charge;
	/** True for a reply that was given in this stretch, and false for the history that the stretch began with. */
	isPlayed: boolean;
}

export interface Recording {
	title: string;
	/** The payments on every branch, without those copied from another session. */
	charges: Charge[];
	/** The last branch. Each compaction starts a new stretch, with its summary and the messages that it kept. */
	stretches: Recorded[][];
	/** Shows that pi-smart-reader ran even if its tools were not declared, as in a sub-agent without `smart_recall`. */
	hasSmartReaderEntries: boolean;
	skippedLines: number;
}

interface Line {
	entry: Record<string, unknown>;
	/** The index in the file's lines, without the header. */
	at: number;
	parent?: Line;
	charge?: Charge;
	isCopy: boolean;
}

const ROLES: readonly unknown[] = ["system", "user", "assistant", "toolResult"];

/** A message with faults that this does not check throws in the replay, and its session is listed as skipped. */
const isMessage = (value: unknown): value is Message =>
	isRecord(value) && ROLES.includes(value.role) && (value.role === "system" || Boolean(value.content));

/** A session that was converted from another agent's may not say where its replies came from. */
const withModel = (message: Message): Message =>
	message.role === "assistant" ? { ...message, api: message.api ?? "", model: message.model ?? "" } : message;

/** The model gets `!` output, summaries and extensions' messages as the user's words. */
function messageIn(entry: Record<string, unknown>): Message | undefined {
	if (isMessage(entry.message)) return withModel(entry.message);
	const { content, summary, command, output, excludeFromContext } = fieldsOf(entry.message ?? entry);
	const words = command === undefined ? (summary ?? content) : `${command}\n${output}`;
	const message = { role: "user", content: words, timestamp: 0 };
	return excludeFromContext !== true && isMessage(message) ? message : undefined;
}

function stretchesOf(lines: Line[]): Recorded[][] {
	const branch: Line[] = [];
	for (let line = lines.at(-1); line; line = line.parent) branch.push(line);
	const stretches: (Recorded & { at: number })[][] = [[]];
	for (const { entry, at, charge, isCopy } of branch.reverse()) {
		const message = messageIn(entry);
		if (!message) continue;
		const stretch = stretches.at(-1) ?? [];
		if (entry.type !== "compaction") {
			stretch.push({ at, message, charge, isPlayed: message.role === "assistant" && !isCopy });
			continue;
		}
		// pi's first session format has an index and no id. The index counts the header line, which `lines` lacks.
		const { firstKeptEntryId: id, firstKeptEntryIndex: index } = entry;
		const keptFrom = typeof index === "number" ? index - 1 : lines.findIndex((each) => each.entry.id === id);
		const kept = stretch.filter((each) => (keptFrom >= 0 && each.at >= keptFrom) || each.message.role === "system");
		const history = [{ at, message }, ...kept];
		stretches.push(history.map((each) => ({ at: each.at, message: each.message, isPlayed: false })));
	}
	return stretches;
}

/** Also adds the file's payments to `originals`. */
export async function readRecording(
	path: string,
	header: Header,
	originals: Originals,
	subAgents: SubAgents,
): Promise<Recording> {
	const ledger = createLedger(header.startedAt);
	const lines: Line[] = [];
	const keys: number[] = [];
	let name = "";
	let firstWords = "";
	const toolPaymentIn = watchForToolPayments();
	const toolPayments: (ToolPayment & { line: Line })[] = [];
	const { skippedLines, isUnfinished } = await readIntoLedger(path, 0, ledger, ({ charge, parent, time }, entry) => {
		const key = charge && keyOf(entry, charge);
		const isCopy = key !== undefined && originals.has(...key);
		if (key) keys.push(...key);
		const line = { entry, at: lines.length, parent: lines[parent], charge: isCopy ? undefined : charge, isCopy };
		lines.push(line);
		const toolPayment = toolPaymentIn(entry, time, line.charge);
		if (toolPayment) toolPayments.push({ ...toolPayment, line });
		name = nameIn(entry) ?? name;
		firstWords ||= firstWordsIn(entry);
	});
	originals.add(keys);
	// Each tool payment keeps only the share that no sub-agent's own session holds.
	const chargesLeft = await subAgents.chargesLeft(path, toolPayments);
	for (const [at, { line }] of toolPayments.entries()) line.charge = chargesLeft[at];
	return {
		hasSmartReaderEntries: lines.some(({ entry }) => String(entry.customType).startsWith("pi-smart-reader/")),
		title: name || firstWords || "(no prompt)",
		charges: lines.flatMap(({ charge }) => charge ?? []),
		stretches: stretchesOf(lines),
		skippedLines: skippedLines + Number(isUnfinished),
	};
}
