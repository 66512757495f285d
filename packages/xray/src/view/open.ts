// The view in pi's TUI, and what its actions do outside it.
import { Input } from "@earendil-works/pi-tui";
import type { Host } from "@pi-lean/core/inventory";
import { messageOf } from "@pi-lean/core/text";
import { openScreen } from "@pi-lean/core/ui";
import { markCalls } from "../measure/ask-smart-reader.ts";
import type { Report } from "../measure/build-report.ts";
import type { XrayHost } from "../measure/host.ts";
import { itemsUnder } from "../measure/row.ts";
import { addUsage, hasUsage } from "../measure/usage.ts";
import { applyMarks, PartlySaved } from "../switches/apply-marks.ts";
import type { SavedSwitches } from "../switches/take-effect.ts";
import { trimHint } from "../trim/index.ts";
import { press, setSearchOrFilter } from "./keys.ts";
import { describeCallMarks } from "./pending.ts";
import { render } from "./render.ts";
import { initialState } from "./state.ts";

/** `mcp` hands over to pi's `/mcp` command. The object means that the user applied the marks. */
export type Outcome = "close" | "leave for /mcp" | { saved: SavedSwitches; callsNotice: string };

/** With more calls and messages than this, the view is drawn before pi-lean's saving is worked out. */
const MANY_ROWS = 500;
const FIRST_FRAME_MS = 150;

/** Opens the file in the user's editor, in a tmux pane. Returns the notice to show, which outside tmux is the path. */
async function openInPane(file: string, { pi }: Host): Promise<string> {
	const { TMUX, TMUX_PANE, VISUAL, EDITOR } = process.env;
	if (!TMUX) return file;
	// The path is passed as an argument, never as shell code. A final `;` is escaped, since tmux reads it as a separator.
	const command = ["sh", "-c", `${VISUAL || EDITOR || "vi"} "$1"`, "sh", file.replace(/;$/, "\\;")];
	const beside = TMUX_PANE ? ["-t", TMUX_PANE] : [];
	const { code, stderr } = await pi.exec("tmux", ["split-window", "-h", ...beside, "--", ...command]);
	if (code !== 0) throw new Error(`tmux could not open ${file}: ${stderr.trim()}`);
	return `Opened ${file}`;
}

export function openView(report: Report, host: XrayHost): Promise<Outcome> {
	const state = initialState(report);
	const search = new Input({ prompt: "/" });
	search.focused = true;
	let isApplying = false;
	let keysPressed = 0;

	function typeInSearch(key: string, data: string): void {
		if (key === "up" || key === "down") return void press(state, key);
		state.isTyping = !["enter", "escape", "ctrl+c"].includes(key);
		if (state.isTyping) search.handleInput(data);
		if (key !== "enter") setSearchOrFilter(state, { query: state.isTyping ? search.getValue() : "" });
	}

	async function openFile(file: string): Promise<void> {
		const pressedBefore = keysPressed;
		try {
			const text = await openInPane(file, host);
			// If another key was pressed in the meantime, this notice would hide that key's result.
			if (keysPressed === pressedBefore) state.notice = { text };
		} catch (error) {
			state.notice = { text: messageOf(error), isError: true };
		}
	}

	async function apply(when: SavedSwitches["when"], close: (outcome: Outcome) => void): Promise<void> {
		const { marks, scope, callMarks } = state;
		isApplying = true;
		let callsNotice = "";
		try {
			if (callMarks.size > 0) {
				const changed = [...callMarks].map(([{ call = 0 }, mark]) => ({ call, mark }));
				await markCalls(host, changed);
				callsNotice = `xray: ${describeCallMarks(state)}.`;
			}
			// The marks on calls are now in force, even if saving the switches fails.
			for (const [row, mark] of callMarks) row.mark = mark === "none" ? undefined : mark;
			callMarks.clear();
			const files = marks.size > 0 ? await applyMarks(marks, scope, host) : [];
			close({ saved: { marks, scope, files, when }, callsNotice });
		} catch (error) {
			isApplying = false;
			const failure = `${error instanceof PartlySaved ? "" : "Not saved: "}${messageOf(error)}`;
			state.notice = { text: callsNotice ? `The marks on calls are in force. ${failure}` : failure, isError: true };
		}
	}

	const closing = new AbortController();
	let savingTimer: NodeJS.Timeout | undefined;
	return openScreen<Outcome>(host.ctx, (close, redraw) => {
		function showSaving(): void {
			state.saving = report.findSaved();
			redraw();
		}
		if (itemsUnder(report.messages).length > MANY_ROWS) savingTimer = setTimeout(showSaving, FIRST_FRAME_MS);
		else state.saving = report.findSaved();
		// pi-tool-stats can take seconds to read a long log, so the view does not wait for the answer.
		void addUsage(report.rows, host.pi).then(() => {
			state.hasUsage = hasUsage(report.rows);
			redraw();
		});
		void trimHint(report, host, closing.signal).then((hint) => {
			state.trimHint = hint;
			if (hint && !closing.signal.aborted) redraw();
		});
		return {
			render: (frame) => render(state, frame, (width) => search.render(width)[0] ?? ""),
			async press(key, data) {
				if (isApplying) return;
				keysPressed++;
				if (state.isTyping) return typeInSearch(key, data);
				const action = press(state, key);
				if (!state.query) search.setValue("");
				if (action === "close" || action === "leave for /mcp") close(action);
				else if (action === "apply") await apply("now", close);
				else if (action === "apply later") await apply("next conversation", close);
				else if (action) await openFile(action.open);
			},
		};
	}).finally(() => {
		clearTimeout(savingTimer);
		closing.abort();
	});
}
