// Gives pi a model that is played from a shell. Its requests are priced as the replay prices them, on a marked cache.
import { createServer, type Socket } from "node:net";
import { dirname } from "node:path";
import {
	type AssistantMessage,
	createAssistantMessageEventStream,
	fauxAssistantMessage,
	fauxProvider,
	type SimpleStreamOptions,
	type StreamFunction,
} from "@earendil-works/pi-ai";
import { type ExtensionAPI, getAgentDir } from "@earendil-works/pi-coding-agent";
import { cacheRulesFor } from "@pi-lean/core/cost";
import { createMeter, measureRecording } from "@pi-lean/core/cost/simulation";
import { messageOf } from "@pi-lean/core/text";
import { markedBlocksOfRequest } from "../../replay/blocks.ts";
import { MODELS, modelCost, pricesAt, roundedUsage, USUAL_CACHED_PRICE } from "../../replay/providers.ts";
import { countTokens } from "../../tokens.ts";
import { RELAY } from "../runs.ts";
import { createClock } from "./clock.ts";
import { createExchange, type Exchange } from "./exchange.ts";
import { commandIn, notePlayer, socketIn } from "./files.ts";

const WINDOW = 1_000_000;
const PRICES = pricesAt(USUAL_CACHED_PRICE);

type Stream = StreamFunction<string, SimpleStreamOptions>;

function servePlayer(socket: Socket, exchange: Exchange): void {
	let received = "";
	const answer = async () => ({ output: await exchange.serve(JSON.parse(received)) });
	// A player's command may be killed while it waits. `show` then prints the request again.
	socket.on("error", () => {});
	socket.setEncoding("utf8").on("data", (text) => {
		received += text;
	});
	socket.on("end", async () => {
		socket.end(JSON.stringify(await answer().catch((error) => ({ error: messageOf(error) }))));
	});
}

export default function relay(pi: ExtensionAPI): void {
	const root = dirname(getAgentDir());
	const exchange = createExchange(commandIn(root), () => notePlayer(root));
	const server = createServer({ allowHalfOpen: true }, (socket) => servePlayer(socket, exchange));
	server.listen(socketIn(root)).unref();

	const clock = createClock();
	const meter = createMeter(cacheRulesFor(MODELS.marked.id));
	// With no recording to scale them by, sizes are plain o200k counts.
	const sizes = measureRecording([], countTokens);
	async function answer(...[model, context, options]: Parameters<Stream>): Promise<AssistantMessage> {
		const timestamp = Date.now();
		const time = clock.now();
		const blocks = await markedBlocksOfRequest(model, context, options, sizes);
		const reply = await clock.waitForPlayer(exchange.ask(context.messages));
		const usage = roundedUsage(meter.charge({ ...blocks, reply: sizes.blocksOf(reply), time }), PRICES);
		return { ...reply, usage, timestamp };
	}
	const stream: Stream = (model, context, options) => {
		const events = createAssistantMessageEventStream();
		const names = { api: model.api, provider: model.provider, model: model.id };
		answer(model, context, options).then(
			(reply) => {
				const reason = reply.stopReason === "toolUse" ? "toolUse" : "stop";
				events.push({ type: "done", reason, message: { ...reply, ...names } });
			},
			(error) => {
				const failure = fauxAssistantMessage("", { stopReason: "error", errorMessage: messageOf(error) });
				events.push({ type: "error", reason: "error", error: { ...failure, ...names } });
			},
		);
		return events;
	};

	const { api, id } = MODELS.marked;
	const { provider, getModel } = fauxProvider({ api, provider: RELAY, models: [{ id, contextWindow: WINDOW }] });
	Object.assign(getModel(), MODELS.marked, { reasoning: true, cost: modelCost(PRICES) });
	pi.registerProvider({ ...provider, streamSimple: stream });
}
