import { contentText } from "@earendil-works/pi-ai";
import { fn, start } from "./setup.ts";

/** 240 lines and about 2,700 tokens: too short for passive mode. */
export const code = (name) => Array.from({ length: 6 }, (_, n) => fn(`${name}${n}`, 40)).join("");
export const NAMES = [..."abcdefghij"];
export const FILES = Object.fromEntries(NAMES.map((name) => [`${name}.ts`, code(name)]));
export const READ_ALL = NAMES.map((name) => [["read", { path: `${name}.ts` }]]);
export const NO_COMPACTION = { "settings.json": '{"compaction": {"enabled": false}}' };
export const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

export const idle = (turns) => Array(turns).fill([["ls", { path: "empty" }]]);
export const bash = (command) => ["bash", { command }];
export const recall = (args) => ["smart_recall", args];
export const config = (settings) => ({ "pi-smart-reader/config.json": JSON.stringify(settings) });
export const say = async (pi, line) => (await pi.command(`/smart-reader ${line}`)).map(({ text }) => text).join("\n");

export const open = ({ files, more = [], ...options } = {}) =>
	start({
		files: { ...FILES, "empty/.keep": "", ...files },
		tools: ["read", "write", "edit", "bash", "ls", "smart_read", "smart_recall", ...more],
		...options,
	});

/** An extension with tools that answer with their `answer` argument, or else with `fallback`. */
export const withTools =
	(names, fallback = "Done.") =>
	(api) => {
		const execute = async (_id, { answer = fallback }) => ({ content: [{ type: "text", text: answer }] });
		for (const name of names)
			api.registerTool({
				name,
				label: name,
				description: name,
				parameters: { type: "object", properties: {} },
				execute,
			});
	};

const resultsIn = (request, kind) =>
	request.flatMap(({ toolCallId = "", content }) => (toolCallId.match(`^${kind}\\d{8}$`) ? contentText(content) : []));

/** The entries of the record in a request, or "" if it has none. */
export const recordIn = (request) => resultsIn(request, "r").join("\n");

/** The results that a fold has left whole. */
export const keptWholeIn = (request) => resultsIn(request, "w").join("\n");

export async function nextRequest(pi) {
	await pi.run("Next.", ["Yes."]);
	return pi.requests.at(-1);
}

/** Makes the calls and one more read, a turn each, folds, and returns the record. */
export async function foldAfter(pi, ...calls) {
	await pi.run("Look.", [...calls.map((call) => [call]), READ_ALL.at(-1)]);
	await pi.command("/smart-reader fold");
	return recordIn(await nextRequest(pi));
}

/** The requests that do not start with the one before them. */
export const breaks = ({ requests }) =>
	requests.flatMap((request, at) =>
		at > 0 && JSON.stringify(request.slice(0, requests[at - 1].length)) !== JSON.stringify(requests[at - 1]) ? at : [],
	);
