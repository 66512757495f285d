import { existsSync } from "node:fs";
import { join } from "node:path";
import { startPi } from "@pi-lean/tooling/testing";
// The bundle, because each report starts a worker thread, which takes a second to load its source.
import toolStats from "../dist/pi-tool-stats.ts";

export const BUILT = join(import.meta.dirname, "../dist/pi-tool-stats.ts");
export const DAY = 86_400_000;

export const start = ({ before = [], after = [], ...options } = {}) =>
	startPi({ extensions: [...before, toolStats, ...after], ...options });

export const logOf = ({ agentDir }) => join(agentDir, "tool-stats.jsonl");

export const recordsIn = (scratch) =>
	existsSync(logOf(scratch)) ? scratch.read(logOf(scratch)).trimEnd().split("\n").map(JSON.parse) : [];

/** The log's uses, each in a few words. */
export const usesIn = (scratch) =>
	recordsIn(scratch)
		.filter(({ kind }) => !["offer", "saving", "thinking"].includes(kind))
		.map(({ kind, name, ext, outcome, nested }) =>
			[kind, name, ext && `of ${ext}`, outcome !== "ok" && outcome, nested && "nested"].filter(Boolean).join(" "),
		);

export const ago = (days) => new Date(Date.now() - days * DAY).toISOString();
export const jsonLines = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export async function reportOf(pi, days = "", scratch = pi) {
	await pi.command(`/tool-stats json report.json ${days}`);
	const report = JSON.parse(scratch.read("report.json"));
	const of = (kind, name) => report.resources.find((each) => each.kind === kind && each.name === name);
	return { ...report, of };
}

/** Has one conversation, and then makes it `conversations` of them, the first `days` ago. */
export async function age(pi, { days, conversations }, scratch = pi) {
	await pi.run("Hello.", ["Hi."]);
	const offers = recordsIn(scratch).filter(({ kind }) => kind === "offer");
	const copies = Array.from({ length: conversations }, (_, n) =>
		offers.map((offer) => ({ ...offer, session: `s${n}`, ts: ago(days * (1 - n / conversations)) })),
	);
	scratch.write({ [logOf(scratch)]: jsonLines(copies.flat()) });
}

/** An extension with a command, and whatever `more` registers. */
export const commandFile = (name, more = "") =>
	`export default (pi) => { pi.registerCommand("${name}", { handler: async (_, ctx) => ctx.ui.notify("Ran ${name}.") }); ${more} };`;
