import { readdirSync } from "node:fs";
import { join } from "node:path";
import { PATIENCE_MS, startPi } from "@pi-lean/tooling/testing";
import autoThinking from "../src/extension.ts";
import { serve } from "./server.ts";

export const BUILT = join(import.meta.dirname, "../dist/pi-auto-thinking.ts");
export const CONFIG = "pi-auto-thinking/config.json";
export const JUDGE = "judge/org/small:3b";
export const KEEPS_CACHE = { compat: { supportsMidConvoEffort: true } };

export const modelsOn = (server, ...models) => ({
	baseUrl: server.url,
	api: "openai-completions",
	apiKey: "unused",
	models,
});

/** pi at level medium, on a model with every level, and with a classifier on loopback. */
export async function start({ config, project, answer, before = [], agentFiles, model, ...options } = {}) {
	const server = await serve(answer);
	const text = (value) => (typeof value === "string" ? value : JSON.stringify(value));
	const providers = {
		judge: modelsOn(server, { id: "org/small:3b", reasoning: true }, { id: "other", reasoning: true }, { id: "plain" }),
		stranger: modelsOn(server, { id: "spy" }),
		keyless: { ...modelsOn(server, { id: "m" }), apiKey: "$NO_SUCH_KEY" },
		typesafe: { baseUrl: server.url, apiKey: "unused" },
	};
	const pi = await startPi({
		extensions: [...before, autoThinking],
		model: { reasoning: true, thinkingLevelMap: { xhigh: "xhigh", max: "max" }, ...model },
		agentFiles: {
			"models.json": JSON.stringify({ providers }),
			[CONFIG]: typeof config === "string" ? config : text({ classifier: JUDGE, timeoutMs: PATIENCE_MS, ...config }),
			...agentFiles,
		},
		files: project && { [`.pi/${CONFIG}`]: text(project) },
		...options,
	});
	/** The levels in the main model's requests, for prompts that the classifier gives these ratings. */
	async function levelsFor(...ratings) {
		const from = pi.levels.length;
		for (const rating of ratings) await pi.run(`A task, rate:${rating}`, ["Done."]);
		return pi.levels.slice(from);
	}
	const logs = join(pi.agentDir, "pi-auto-thinking/logs");
	return Object.assign(pi, {
		server,
		levelsFor,
		status: async () => (await pi.command("/auto-thinking"))[0].text,
		warnings: () => pi.notices.filter(({ level }) => level === "warning").map((notice) => notice.text),
		log: () =>
			readdirSync(logs)
				.map((name) => pi.read(join(logs, name)))
				.join(""),
		shown: () => pi.footer.get("pi-lean"),
	});
}

/** Text of about 13 tokens a sentence, which says nothing of the work. */
export const filler = (sentences) => "Here is one more plain sentence, with some other words in it. ".repeat(sentences);

/** At level medium, after a prompt of over 20,000 tokens. */
export async function withLargeCache(options) {
	const pi = await start(options);
	await pi.run(`rate:medium ${filler(1700)}`, ["Done."]);
	return pi;
}
