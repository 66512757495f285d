import { join } from "node:path";
import { getCurrentSystemMessage } from "@earendil-works/pi-ai";
import { startPi } from "@pi-lean/tooling/testing";
import { expect } from "vitest";
import xray from "../src/extension.ts";

/** For a pi that loads xray from a file. Given the source, each such pi would transpile it. */
export const BUILT_XRAY = join(import.meta.dirname, "../dist/pi-xray.ts");

export { skill, toolsFile, words } from "@pi-lean/tooling/testing";

/** `settings` is the user's. Paths in `agentFiles` may lead out of the agent folder, as `../home/…` does. */
export const start = ({ after = [], settings, agentFiles, ...options } = {}) =>
	startPi({
		extensions: [xray, ...after],
		contextWindow: 200_000,
		agentFiles: { ...(settings && { "settings.json": JSON.stringify(settings) }), ...agentFiles },
		...options,
	});

/** Runs `/xray` with these arguments, and returns all that it told the user. */
export const say = async (pi, args) => (await pi.command(`/xray ${args}`)).map(({ text }) => text).join("\n");

export const toolsIn = (request) => getCurrentSystemMessage(request).toolsAdded.map(({ name }) => name);

export const tool = (name, more) => ({
	name,
	label: name,
	description: name,
	parameters: { type: "object", properties: {} },
	execute: async () => ({ content: [] }),
	...more,
});

export const flatten = (rows) => rows.flatMap((row) => [row, ...flatten(row.children ?? [])]);
const sum = (rows) => rows.reduce((total, { tokens }) => total + tokens, 0);

/** The JSON report, checked to add up. `row` finds one by its name, and then by names below it. */
export async function reportOf(pi, scratch = pi) {
	await pi.command("/xray json report.json");
	const report = JSON.parse(scratch.read("report.json"));
	expect(sum(report.rows)).toBe(report.total);
	for (const { tokens, children } of flatten(report.rows)) {
		expect(Number.isInteger(tokens) && tokens >= 0).toBe(true);
		if (children) expect(sum(children)).toBe(tokens);
	}
	const find = (rows, [name, ...below]) => {
		const found = flatten(rows).find((row) => row.name === name);
		return below.length > 0 ? find(found.children, below) : found;
	};
	return { ...report, row: (...names) => find(report.rows, names) };
}

export function expectNear(actual, expected, share = 0.2) {
	expect(actual).toBeGreaterThanOrEqual(expected * (1 - share) - 2);
	expect(actual).toBeLessThanOrEqual(expected * (1 + share) + 2);
}
