// A model over HTTP on loopback that refuses what a provider would, and a pi that talks to it.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { startPi } from "@pi-lean/tooling/testing";
import { onTestFinished } from "vitest";
import smartReader from "../src/extension.ts";
import { APIS } from "./strict-apis.ts";

const ADAPTIVE = { forceAdaptiveThinking: true };
export const MODELS = {
	newestClaude: { api: "anthropic-messages", id: "claude-opus-5-5", compat: ADAPTIVE },
	droppingClaude: { api: "anthropic-messages", id: "claude-opus-5-5", compat: { supportsMidConvoEffort: true } },
	olderClaude: { api: "anthropic-messages", id: "claude-sonnet-4-5" },
	deepSeek: { api: "anthropic-messages", id: "deepseek-v4-pro" },
	responses: { api: "openai-responses", id: "gpt-6.2", compat: { supportsExplicitPromptCacheMode: true } },
	completions: { api: "openai-completions", id: "local" },
	gemini: { api: "google-generative-ai", id: "gemini-3-pro" },
};

export const SUMMARY = "What the summariser wrote.";
const CHARS_PER_TOKEN = 4;

/**
 * The models share one API. `script` holds the coming replies: a call, a text, or a function that makes
 * one from the request. `otherwise` is the reply once the script has run out.
 * A request without tools is one for a summary.
 */
export async function serve(...models) {
	const api = APIS[models[0].api];
	const server = { script: [], otherwise: "Done.", requests: [], summaries: [], refusals: [], url: "", modelsFile: "" };
	const http = createServer(async (request, response) => {
		const body = await json(request);
		const tokens = Math.ceil(JSON.stringify(body).length / CHARS_PER_TOKEN);
		const { contextWindow } = models.find(({ id }) => id === body.model) ?? models[0];
		const isSummary = !body.tools?.length && !body.input?.some(({ type }) => type === "additional_tools");
		// A gateway can give a model any name.
		body.model = models.find(({ id }) => id === body.model)?.name ?? body.model;
		try {
			if (tokens > contextWindow) throw new Error(`prompt is too long: ${tokens} tokens > ${contextWindow} maximum`);
			if (server.refusesWith) throw new Error(server.refusesWith);
			api.check(body);
		} catch ({ message }) {
			server.refusals.push(message);
			const error = { type: "invalid_request_error", code: 400, message };
			response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify({ type: "error", error }));
			return;
		}
		server[isSummary ? "summaries" : "requests"].push(body);
		const step = isSummary ? SUMMARY : (server.script.shift() ?? server.otherwise);
		const reply = typeof step === "function" ? await step(body) : step;
		const id = `reply${server.requests.length}`;
		const events = api.answer(body, { [typeof reply === "string" ? "text" : "call"]: reply, id, tokens });
		const lines = events.map((data) => `${data.type ? `event: ${data.type}\n` : ""}data: ${JSON.stringify(data)}\n\n`);
		response.writeHead(200, { "content-type": "text/event-stream" }).end(lines.join(""));
	}).listen(0, "127.0.0.1");
	onTestFinished(() => void http.close().closeAllConnections());
	await once(http, "listening");
	server.url = `http://127.0.0.1:${http.address().port}`;
	const strict = {
		baseUrl: server.url,
		api: models[0].api,
		apiKey: "unused",
		models: models.map((model) => ({ reasoning: true, contextWindow: 1_000_000, maxTokens: 16_000, ...model })),
	};
	server.modelsFile = JSON.stringify({ providers: { strict } });
	return server;
}

/** Calls that each put about `tokens` into the context: the writes of `count` files, numbered on from `from`. */
export const writes = (from, count, tokens = 1500) =>
	Array.from({ length: count }, (_, n) => {
		const line = (_, row) => `row ${row} of the notes that are numbered ${from + n}\n`;
		return ["write", { path: `notes-${from + n}.txt`, content: Array.from({ length: tokens / 10 }, line).join("") }];
	});

/** pi on the first of the models. */
export async function startOn(models, { settings = {}, after = [] } = {}) {
	const server = await serve(...models);
	let isInstalled = true;
	const pi = await startPi({
		extensions: [(api) => (isInstalled ? smartReader(api) : undefined), ...after],
		agentFiles: {
			"models.json": server.modelsFile,
			"settings.json": JSON.stringify({ retry: { enabled: false }, ...settings }),
		},
	});
	async function use({ id }) {
		await pi.session.setModel(pi.session.modelRuntime.getModel("strict", id));
		pi.session.setThinkingLevel("medium");
	}
	await use(models[0]);
	const entries = () => pi.session.sessionManager.getBranch();
	let written = 0;
	async function run(prompt, script = []) {
		server.script = [...script];
		await pi.session.prompt(prompt);
		await pi.session.waitForIdle();
	}
	return {
		pi,
		server,
		use,
		run,
		entries,
		/** A run that writes `count` more files. */
		work(count, prompt = "Write more notes.") {
			written += count;
			return run(prompt, writes(written - count + 1, count));
		},
		/** A run that the user stops while the model has yet to answer a call's result. */
		interrupt(script) {
			const stop = () => pi.session.abort().then(() => "Too late.");
			return run("Write, until I stop you.", [...script, stop]);
		},
		async restart({ withPackage = true } = {}) {
			const { model } = pi.session;
			isInstalled = withPackage;
			await pi.restart("resume");
			await use(model);
		},
		folds: () =>
			entries().filter(({ customType, data }) => customType === "pi-smart-reader/fold" && data.type === "fold"),
		compactions: () => entries().filter(({ type }) => type === "compaction"),
		lastRequest: () => JSON.stringify(server.requests.at(-1)),
		/** All that went wrong: refused requests, failed replies, and warnings. */
		troubles: () => [
			...server.refusals,
			...entries().flatMap(({ message }) => (message?.stopReason === "error" ? message.errorMessage : [])),
			...pi.notices.flatMap(({ level, text }) => (level === "info" ? [] : text)),
		],
	};
}
