// The cost report in pi's TUI. Enter goes from the report to the list of sessions, and from there into one.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { messageOf, printable } from "@pi-lean/core/text";
import { fit, openScreen, positionAfterKey, wrapText } from "@pi-lean/core/ui";
import { type Canvas, createScroller, drawnOnce, onCanvas } from "../../screen/scroller.ts";
import { readPayments, type SessionPayment } from "../scan/read-payments.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import type { SessionRow } from "../summary/conversations.ts";
import { costLines } from "./cost-lines.ts";
import { type Page, paragraph } from "./page.ts";
import { conversationRows } from "./rows.ts";
import { describeScope } from "./sentences.ts";
import { markOf, sessionLines } from "./session-lines.ts";
import { table } from "./tables.ts";

/** One of the three screens: the report, the list of sessions, or one session. */
interface Level {
	render(canvas: Canvas): string[];
	/** Returns the level that the key opens. */
	press(key: string): Level | Promise<Level> | undefined;
}

const pageOn = ({ width, paint }: Canvas): Page => ({ width, paint, wrap: wrapText });

function sessionLevel(
	session: SessionRow,
	subAgents: SessionRow[],
	payments: SessionPayment[],
	titles: [string, string],
): Level {
	const scroller = createScroller();
	const draw = drawnOnce((canvas) => sessionLines(session, subAgents, payments, pageOn(canvas)));
	const marked = payments.flatMap((paid, at) => (markOf(paid) ? at : []));
	const keys = [
		"Esc back",
		"↑↓ scroll",
		...(marked.length > 0 ? ["n/p next, previous mark"] : []),
		"g/G ends",
		"q close",
	];
	return {
		render: (canvas) => scroller.render(canvas, { titles, keys, ...draw(canvas) }),
		press(key) {
			const { top } = scroller;
			const next = key === "n" ? marked.find((at) => at > top) : undefined;
			const mark = key === "p" ? marked.findLast((at) => at < top) : next;
			if (mark === undefined) scroller.press(key);
			else scroller.top = mark;
			return undefined;
		},
	};
}

function sessionsLevel(report: CostReport, titles: [string, string]): Level {
	const rows = conversationRows(report, true);
	const sessions = rows.flatMap((row) => [row, ...(row.parts ?? [])]).map(({ session }) => session);
	const scroller = createScroller();
	const keys = ["Esc back", "↑↓ move", "Enter open", "PgUp/PgDn page", "g/G ends", "q close"];
	const draw = drawnOnce((canvas) => table("Sessions", rows, report.total, pageOn(canvas)));
	let cursor = 0;
	let problem: string | undefined;
	const level: Level = {
		render(canvas) {
			const [title = "", ...lines] = draw(canvas);
			const head = [...(problem ? paragraph(problem, "warning", pageOn(canvas)) : []), title];
			// The cursor takes the place of the line's first space, which may come after a colour's code.
			const chosen = canvas.theme.bg("selectedBg", fit(lines[cursor]?.replace(" ", "›") ?? "", canvas.width));
			return scroller.render(canvas, { titles, keys, head, rows: lines.with(cursor, chosen), cursor });
		},
		press(key) {
			problem = undefined;
			cursor = positionAfterKey(key, cursor, sessions.length - 1, scroller.pageSize) ?? cursor;
			const session = sessions[cursor];
			if (!session || !["enter", "right"].includes(key)) return undefined;
			const subAgents = report.conversations.find((each) => each.session === session)?.subAgents ?? [];
			return readPayments(session.path, session).then(
				(payments) => sessionLevel(session, subAgents, payments, titles),
				(error: unknown) => {
					problem = `! ${session.path} cannot be read: ${messageOf(error)}`;
					return level;
				},
			);
		},
	};
	return level;
}

function reportLevel(report: CostReport): Level {
	const scroller = createScroller();
	const titles: [string, string] = ["tool-stats cost", printable(describeScope(report))];
	const draw = drawnOnce((canvas) => costLines(report, pageOn(canvas)));
	const hasSessions = report.conversations.length > 0;
	const keys = ["Esc close", "↑↓ scroll", ...(hasSessions ? ["Enter sessions"] : []), "PgUp/PgDn page", "g/G ends"];
	return {
		render: (canvas) => scroller.render(canvas, { titles, keys, rows: draw(canvas) }),
		press(key) {
			scroller.press(key);
			return hasSessions && ["enter", "right"].includes(key) ? sessionsLevel(report, titles) : undefined;
		},
	};
}

export function openCostView(report: CostReport, ctx: ExtensionContext): Promise<void> {
	const levels = [reportLevel(report)];
	return openScreen<void>(ctx, (close) => ({
		render: onCanvas((canvas) => levels.at(-1)?.render(canvas) ?? []),
		async press(key) {
			const level = levels.at(-1);
			if (["q", "ctrl+c"].includes(key) || (key === "escape" && levels.length === 1)) return close();
			if (["escape", "left"].includes(key) && levels.length > 1) return void levels.pop();
			const opened = await level?.press(key);
			// A long session takes a moment to read, and the user may have gone elsewhere by then.
			if (opened && opened !== level && level === levels.at(-1)) levels.push(opened);
		},
	}));
}
