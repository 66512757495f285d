// One session, request by request: the size of the context, the cost, and what happened.
import { dollarsOf, sentOf } from "@pi-lean/core/cost";
import { describeSaving, isTooSmallToShow, MISS_REASONS } from "@pi-lean/core/cost/ledger";
import { describeIdle, formatDollars, localDay, pluralWithCommas, printable, shortCount } from "@pi-lean/core/text";
import { chunk, compact } from "es-toolkit";
import { clockTime, shortDateOf } from "../../period/calendar.ts";
import { type Page, paragraphs } from "../../screen/page.ts";
import type { SessionPayment } from "../scan/read-payments.ts";
import { addUp } from "../scan/sums.ts";
import type { SessionRow } from "../summary/conversations.ts";
import { folderName } from "./rows.ts";
import { describeSpent } from "./sentences.ts";
import { aligned, bar } from "./tables.ts";

const WIDTHS = [6, 13, 9, 8];
const HEIGHTS = "▁▂▃▄▅▆▇█";
const LEGEND = "F fold  C compaction  ! cache miss";

const sentIn = ({ payment }: SessionPayment): number => sentOf(payment.tokens);
const largest = (payments: SessionPayment[]): number =>
	payments.reduce((most, paid) => Math.max(most, sentIn(paid)), 1);

/** The request's sign from `LEGEND`. A fold or a compaction comes first, since a miss is to be expected after one. */
export function signOf({ request }: SessionPayment): string | undefined {
	if (request?.isAfterCompaction) return "C";
	if (request?.isAfterFold) return "F";
	return request?.miss && "!";
}

function describeMiss({ request, causes, payment }: SessionPayment): string | undefined {
	if (!request?.miss) return undefined;
	const { reason, tokens, idleMs, owner } = request.miss;
	const extra = causes.find(({ group }) => group === "cache miss" || group === "compaction")?.cost ?? 0;
	const amount = payment.isPriced ? formatDollars(extra) : `${shortCount(tokens)} tokens`;
	if (reason === "fold" || reason === "compaction") return `miss ${amount}`;
	return `miss ${amount}: ${MISS_REASONS[reason]}${reason === "pause" ? ` of ${describeIdle(idleMs)}` : ""}${owner ? ` by ${printable(owner)}` : ""}`;
}

function notesOn(paid: SessionPayment, lastRequest: SessionPayment | undefined): string {
	const { request, causes, model } = paid;
	if (paid.countsIn === "sub-agent") return "spent by a sub-agent";
	const notes = [
		paid.countsIn === "original" && "copy, paid in the original session",
		!request && (causes[0]?.detail ?? causes[0]?.group),
		request?.isAfterCompaction && "compacted",
		request?.isAfterFold && (request.isAfterUnfold ? "unfolded" : "folded"),
		describeMiss(paid),
		paid.startsBranch && "new branch",
		model !== lastRequest?.model && model,
	];
	return printable(compact(notes).join(" · "));
}

const timeOf = ({ time }: SessionPayment): string => `${shortDateOf(localDay(time))} ${clockTime(time)}`;

/** A chart of the context's size that fits the whole session into one line, with the marks beneath it. */
function contextChart(requests: SessionPayment[], { width, paint }: Page): string[] {
	const requestsPerCell = Math.ceil(requests.length / width);
	const cells = chunk(requests, requestsPerCell);
	const peak = largest(requests);
	const heights = cells.map((cell) => HEIGHTS[Math.ceil((HEIGHTS.length * largest(cell)) / peak) - 1]);
	const marks = cells.map((cell) => ["C", "F", "!"].find((mark) => cell.map(signOf).includes(mark)) ?? " ");
	return [
		`${paint("bold", "Context")}${paint("muted", `, at most ${shortCount(peak)} tokens.  ${LEGEND}`)}`,
		paint("accent", heights.join("")),
		paint("warning", marks.join("")),
	];
}

/** The first line has the figures of the session's row in the list, which include its sub-agents. */
function spendingLines(session: SessionRow, subAgents: SessionRow[]): string[] {
	const ofSubAgents = addUp(subAgents);
	const total = addUp([session, ofSubAgents]);
	const saved = isTooSmallToShow(total.saved) ? "" : ` · pi-lean ${describeSaving(total.saved)}`;
	const totalLine = `In this period: ${describeSpent(total)}${saved}`;
	if (subAgents.length === 0) return [totalLine];
	return [
		totalLine,
		`  The session itself: ${describeSpent(session)}`,
		`  Its ${pluralWithCommas(subAgents.length, "sub-agent")}: ${describeSpent(ofSubAgents)}`,
	];
}

/** `rows` has one line for each payment. */
export function sessionLines(session: SessionRow, subAgents: SessionRow[], payments: SessionPayment[], page: Page) {
	const { paint, width } = page;
	const requests = payments.filter(({ request }) => request);
	const peak = largest(requests);
	const barWidth = width >= 100 ? 20 : width >= 80 ? 8 : 0;
	let number = 0;
	let lastRequest: SessionPayment | undefined;
	const rows = payments.map((paid) => {
		const { request, payment, countsIn: countsElsewhere } = paid;
		const cost = payment.isPriced ? formatDollars(dollarsOf(payment)) : "";
		const figures = aligned([request ? `${++number}` : "", timeOf(paid), cost, shortCount(sentIn(paid))], WIDTHS);
		const chart = barWidth > 0 ? bar(request ? sentIn(paid) / peak : 0, barWidth).padEnd(barWidth + 1) : "";
		const mark = signOf(paid);
		const notes = notesOn(paid, lastRequest);
		if (request) lastRequest = paid;
		if (countsElsewhere) return paint("dim", `${figures}${chart}${mark ?? " "} ${notes}`);
		return figures + paint("accent", chart) + paint(mark ? "warning" : "muted", `${mark ?? " "} ${notes}`);
	});
	const head = [
		paint("bold", printable(session.name)),
		...spendingLines(session, subAgents),
		...paragraphs([folderName(session.path)], "muted", page),
		"",
		...(requests.length > 0 ? contextChart(requests, page) : []),
		paint("muted", aligned(["#", "time", "cost", "context"], WIDTHS)),
	];
	return { head, rows };
}
