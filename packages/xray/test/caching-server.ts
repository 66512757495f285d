// A provider on loopback with OpenAI's chat API. It caches the start that a request shares with the last one, or nothing.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { PRICES } from "@pi-lean/tooling/testing";
import { onTestFinished } from "vitest";

const CHARS_PER_TOKEN = 4;

function sharedLength(first, second) {
	let length = 0;
	while (length < first.length && first[length] === second[length]) length++;
	return length;
}

/** `script` holds the coming replies, each a call or a text. Its model is `loopback/local`. */
export async function serve({ caches = true, cost = { ...PRICES, cacheWrite: 0 } } = {}) {
	const server = { caches, script: [], requests: [], modelsFile: "" };
	let lastText = "";
	const http = createServer(async (request, response) => {
		const body = await json(request);
		const text = JSON.stringify([body.tools, body.messages]);
		const usage = {
			prompt_tokens: Math.ceil(text.length / CHARS_PER_TOKEN),
			prompt_tokens_details: {
				cached_tokens: server.caches ? Math.floor(sharedLength(lastText, text) / CHARS_PER_TOKEN) : 0,
			},
			completion_tokens: 20,
		};
		lastText = text;
		const id = `call${server.requests.push(body)}`;
		const reply = server.script.shift() ?? "Done.";
		const isText = typeof reply === "string";
		const call = { index: 0, id, type: "function", function: { name: reply[0], arguments: JSON.stringify(reply[1]) } };
		const choice = { index: 0, delta: isText ? { content: reply } : { tool_calls: [call] } };
		const event = { choices: [{ ...choice, finish_reason: isText ? "stop" : "tool_calls" }], usage };
		response.writeHead(200, { "content-type": "text/event-stream" }).end(`data: ${JSON.stringify(event)}\n\n`);
	}).listen(0, "127.0.0.1");
	onTestFinished(() => void http.close().closeAllConnections());
	await once(http, "listening");
	const loopback = {
		baseUrl: `http://127.0.0.1:${http.address().port}`,
		api: "openai-completions",
		apiKey: "unused",
		models: [{ id: "local", contextWindow: 1_000_000, maxTokens: 16_000, cost }],
	};
	server.modelsFile = JSON.stringify({ providers: { loopback } });
	return server;
}
