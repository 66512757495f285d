// The cost report in pi's TUI. Enter goes from the report to the list of sessions, and from there into one.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { messageOf } from "@pi-lean/core/text";
import { fit, openScreen, positionAfterKey } from "@pi-lean/core/ui";
import { compact } from "es-toolkit";
import { paragraphs } from "../../screen/page.ts";
import { type Canvas, createScroller, drawnOnce, onCanvas } from "../../screen/scroller.ts";
import { readPayments } from "../scan/read-payments.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import type { SessionRow } from "../summary/conversations.ts";
import { costLines } from "./cost-lines.ts";
import { conversationRows, flattened } from "./rows.ts";
import { describeScope } from "./sentences.ts";
import { sessionLines, signOf } from "./session-lines.ts";
import { table } from "./tables.ts";

/** The report, the list of sessions, or one session. */
interface View {
	render(canvas: Canvas): string[];
	/** Returns the view that the key opens. */
	press(key: string): View | Promise<View | undefined> | undefined;
}

const OPENING_KEYS = ["enter", "right"];

const scrollerFor = (report: CostReport, keys: (string | false)[]) =>
	createScroller("tool-stats cost", describeScope(report), compact(keys));

async function sessionView(report: CostReport, session: SessionRow): Promise<View> {
	const payments = await readPayments(session.path, session);
	const subAgents = report.conversations.find((each) => each.session === session)?.subAgents ?? [];
	const draw = drawnOnce((canvas) => sessionLines(session, subAgents, payments, canvas));
	// A mark is the sign beside a request that missed the cache, or followed a fold or a compaction.
	const markedRows = payments.flatMap((paid, at) => (signOf(paid) ? at : []));
	const markKeys = markedRows.length > 0 && "n/p next, previous mark";
	const scroller = scrollerFor(report, ["Esc back", "↑↓ scroll", markKeys, "g/G ends", "q close"]);
	return {
		render: (canvas) => scroller.render(canvas, draw(canvas)),
		press(key) {
			const { top } = scroller;
			if (key === "n") scroller.top = markedRows.find((at) => at > top) ?? top;
			else if (key === "p") scroller.top = markedRows.findLast((at) => at < top) ?? top;
			else scroller.press(key);
			return undefined;
		},
	};
}

function sessionListView(report: CostReport): View {
	const rows = conversationRows(report, true);
	const sessions = flattened(rows).map(({ session }) => session);
	const scroller = scrollerFor(report, ["Esc back", "↑↓ move", "Enter open", "PgUp/PgDn page", "g/G ends", "q close"]);
	const draw = drawnOnce((canvas) => table("Sessions", rows, report.total, canvas));
	let cursor = 0;
	let problem: string | undefined;
	return {
		render(canvas) {
			const [title = "", ...lines] = draw(canvas);
			const head = [...paragraphs([problem], "warning", canvas), title];
			// The cursor takes the place of the line's first space, which may come after a colour's code.
			const chosen = canvas.theme.bg("selectedBg", fit(lines[cursor]?.replace(" ", "›") ?? "", canvas.width));
			return scroller.render(canvas, { head, rows: lines.with(cursor, chosen), cursor });
		},
		press(key) {
			problem = undefined;
			cursor = positionAfterKey(key, cursor, sessions.length - 1, scroller.pageSize) ?? cursor;
			const session = sessions[cursor];
			if (!session || !OPENING_KEYS.includes(key)) return undefined;
			return sessionView(report, session).catch((error: unknown) => {
				problem = `! ${session.path} cannot be read: ${messageOf(error)}`;
				return undefined;
			});
		},
	};
}

function reportView(report: CostReport): View {
	const draw = drawnOnce((canvas) => costLines(report, canvas));
	const hasSessions = report.conversations.length > 0;
	const enterKey = hasSessions && "Enter sessions";
	const scroller = scrollerFor(report, ["Esc close", "↑↓ scroll", enterKey, "PgUp/PgDn page", "g/G ends"]);
	return {
		render: (canvas) => scroller.render(canvas, { rows: draw(canvas) }),
		press(key) {
			scroller.press(key);
			return hasSessions && OPENING_KEYS.includes(key) ? sessionListView(report) : undefined;
		},
	};
}

export function openCostView(report: CostReport, ctx: ExtensionContext): Promise<void> {
	const views = [reportView(report)];
	return openScreen<void>(ctx, (close) => ({
		render: onCanvas((canvas) => views.at(-1)?.render(canvas) ?? []),
		async press(key) {
			const view = views.at(-1);
			if (["q", "ctrl+c"].includes(key) || (key === "escape" && views.length === 1)) return close();
			if (["escape", "left"].includes(key) && views.length > 1) return void views.pop();
			const opened = await view?.press(key);
			// A long session takes a moment to read, and the user may have gone elsewhere by then.
			if (opened && view === views.at(-1)) views.push(opened);
		},
	}));
}
