// pnpm bench:memory [TURNS]: pi's peak memory in one very long run, with and without the five packages.
// The model is a server on loopback, so that pi's process holds nothing of it.
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createScratch, REPO_ROOT, runPi } from "../harness/index.ts";

const TURNS = Number(process.argv[2] ?? 2000);
const CONTEXT_WINDOW = 200_000;
const CHARS_PER_TOKEN = 4;
const TOKENS_PER_IMAGE = 1500;
const TURNS_PER_SCREENSHOT = 5;
const SCREENSHOT_BYTES = 200_000;
const IMAGE_URL = /data:image\/[^"]*/g;

/** An extension with the one tool that the model calls. Each result is new text of about 2,000 tokens. */
const EXTENSION = `export default (pi) => {
	const execute = async (_id, { turn, image }) => ({
		content: [
			{ type: "text", text: Array.from({ length: 250 }, (_, row) => "row " + row + " of the page of turn " + turn).join("\\n") },
			...(image ? [{ type: "image", mimeType: "image/png", data: Buffer.concat([png, Buffer.from(String(turn))]).toString("base64") }] : []),
		],
	});
	const png = require("node:fs").readFileSync("screenshot.png");
	pi.registerTool({ name: "look", label: "look", description: "Looks.", parameters: { type: "object", properties: {} }, execute });
	process.on("exit", () => console.error("peak " + process.resourceUsage().maxRSS));
};`;
const ONE_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

/** Speaks the completions API. A request without tools asks for a summary. */
function serveModel(hasScreenshots: boolean) {
	let turn = 0;
	const server = createServer(async (request, response) => {
		const body = await text(request);
		const images = body.match(IMAGE_URL)?.length ?? 0;
		const tokens = Math.ceil(body.replace(IMAGE_URL, "").length / CHARS_PER_TOKEN) + images * TOKENS_PER_IMAGE;
		const isCall = body.includes('"tools":[{') && ++turn <= TURNS;
		const args = JSON.stringify({ turn, image: hasScreenshots && turn % TURNS_PER_SCREENSHOT === 0 });
		const call = { index: 0, id: `call${turn}`, type: "function", function: { name: "look", arguments: args } };
		const delta = isCall ? { tool_calls: [call] } : { content: `Done after ${turn - 1} turns.` };
		const events = [
			{ choices: [{ index: 0, delta, finish_reason: isCall ? "tool_calls" : "stop" }] },
			{ choices: [], usage: { prompt_tokens: tokens, completion_tokens: 20 } },
		];
		response.writeHead(200, { "content-type": "text/event-stream" });
		response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
	});
	return server.listen(0, "127.0.0.1");
}

async function peakMegabytes(packages: string[], hasScreenshots: boolean): Promise<number> {
	const server = serveModel(hasScreenshots);
	await once(server, "listening");
	const address = server.address();
	const baseUrl = `http://127.0.0.1:${typeof address === "object" && address?.port}`;
	const models = [{ id: "model", contextWindow: CONTEXT_WINDOW, input: ["text", "image"] }];
	const scratch = createScratch({
		"screenshot.png": Buffer.concat([Buffer.from(ONE_PIXEL, "base64"), randomBytes(SCREENSHOT_BYTES)]),
	});
	try {
		const local = { baseUrl, api: "openai-completions", apiKey: "unused", models };
		scratch.write({
			[join(scratch.agentDir, "extensions/look.js")]: EXTENSION,
			[join(scratch.agentDir, "models.json")]: JSON.stringify({ providers: { local } }),
			[join(scratch.agentDir, "settings.json")]: JSON.stringify({ packages, images: { autoResize: false } }),
		});
		const { stdout, stderr } = await runPi(scratch, ["--model", "local/model", "-p", "Look at everything."]);
		if (!stdout.includes(`after ${TURNS} turns`)) throw new Error(`The run ended early: ${stdout}${stderr}`);
		return Math.round(Number(/^peak (\d+)/m.exec(stderr)?.[1]) / 1024);
	} finally {
		server.close().closeAllConnections();
		scratch.remove();
	}
}

for (const hasScreenshots of [false, true]) {
	const plain = await peakMegabytes([], hasScreenshots);
	const ours = await peakMegabytes([REPO_ROOT], hasScreenshots);
	const name = hasScreenshots ? "With screenshots" : "Text only";
	console.log(`${name}: ${ours} MB, against plain pi's ${plain} MB (${(ours / plain).toFixed(2)})`);
}
