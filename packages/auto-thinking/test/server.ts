// Models over HTTP on loopback: chat completions, and the decision protocol that pi calls System One.
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

const event = (data) => `data: ${JSON.stringify(data)}\n\n`;
export const chunk = (content, reason = null) =>
	event({ choices: [{ index: 0, delta: { content }, finish_reason: reason }] });

export const says =
	(text, reason = "stop") =>
	(response) => {
		const usage = event({ choices: [], usage: { prompt_tokens: 700, completion_tokens: 7 } });
		response
			.writeHead(200, { "content-type": "text/event-stream" })
			.end(`${chunk(text, reason)}${usage}data: [DONE]\n\n`);
	};

export const fails = (status, type, body) => (response) =>
	response.writeHead(status, { "content-type": type }).end(body);

/** `answer` gets the request's body, and returns a text or what writes the response. By default it echoes a rating. */
export async function serve(answer = ratingIn) {
	const server = { requests: [], answer, url: "" };
	const http = createServer(async (request, response) => {
		const body = await json(request).catch((error) => {
			// A client with a short time limit can give up before its request has arrived.
			if (error.code !== "ECONNRESET") throw error;
		});
		if (!body) return;
		server.requests.push(body);
		const reply = await server.answer(body);
		(typeof reply === "string" ? says(reply) : reply)(response);
	}).listen(0, "127.0.0.1");
	onTestFinished(() => void http.close().closeAllConnections());
	await once(http, "listening");
	server.url = `http://127.0.0.1:${http.address().port}/v1`;
	return server;
}

export const excerptIn = (body) =>
	JSON.parse(
		[body.messages.at(-1).content]
			.flat()
			.map((part) => part.text ?? part)
			.join(""),
	);

/** Tests write the rating that they want into the prompt, as `rate:high`. */
export const ratingIn = (body) => /rate:(\w+)/.exec(excerptIn(body).prompt)?.[1] ?? "medium";
