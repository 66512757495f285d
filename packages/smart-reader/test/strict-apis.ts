// Four providers' APIs, with the rules that their documents give. `check` throws the reason to refuse a request, and
// `answer` returns the events of a reply that says `text` or makes `call`.
import { createHash } from "node:crypto";

function demand(isMet, reason) {
	if (!isMet) throw new Error(reason);
}

/** Moving a cache marker is no change. */
const signatureOver = (...before) =>
	createHash("sha256")
		.update(JSON.stringify(before, (key, value) => (key === "cache_control" ? undefined : value)))
		.digest("base64");

/** Each turn is `{ role: "user" | "model" | "results", ids }`, with the ids of its calls or results. */
function checkTurns(turns, body) {
	demand(turns[0].role === "user" && turns.at(-1).role !== "model", "roles must alternate");
	for (const [index, { role, ids = [] }] of turns.entries()) {
		const before = turns[index - 1];
		// pi itself sends its summary as a message of its own, also before one of the user's.
		demand(role !== before?.role || (index === 1 && role === "user" && isCompacted(body)), "roles must alternate");
		const awaited = before?.role === "model" ? before.ids : [];
		demand(`${role === "results" ? ids : []}` === `${awaited}`, "calls and results must pair");
	}
}

const isCompacted = (body) => JSON.stringify(body).includes("was compacted into the following summary");

/** Joins the neighbours that an API sends as separate items of one turn. */
function joined(turns, roles) {
	const all = [];
	for (const { role, ids = [] } of turns) {
		if (all.at(-1)?.role === role && roles.includes(role)) all.at(-1).ids.push(...ids);
		else all.push({ role, ids: [...ids] });
	}
	return all;
}

const turn = (isModel, calls, results) =>
	isModel ? { role: "model", ids: calls } : { role: results.length > 0 ? "results" : "user", ids: results };

const claudeMessages = ({ messages }) =>
	messages
		.filter(({ role }) => role !== "system")
		.map(({ role, content }) => ({
			role,
			content: typeof content === "string" ? [{ type: "text", text: content }] : content,
		}));

const isUnbound = ({ model }) => /-4-|deepseek/.test(model);
const claudeSignature = (body, before) =>
	isUnbound(body) ? "unbound" : signatureOver(body.system, body.tools, before);

const anthropic = {
	check(body) {
		const messages = claudeMessages(body);
		const blocks = ({ content }, type) => content.filter((block) => block.type === type);
		const turns = messages.map((message) =>
			turn(
				message.role === "assistant",
				blocks(message, "tool_use").map(({ id }) => id),
				blocks(message, "tool_result").map(({ tool_use_id }) => tool_use_id),
			),
		);
		checkTurns(turns, body);
		demand((JSON.stringify(body).match(/"cache_control"/g) ?? []).length <= 4, "at most four cache markers");
		const dropsVoid = body.thinking?.block_binding?.prefix_mismatch_behavior === "drop_block";
		for (const [index, message] of messages.entries())
			for (const { signature } of blocks(message, "thinking"))
				demand(dropsVoid || signature === claudeSignature(body, messages.slice(0, index)), "void thinking");
		for (const message of body.model.includes("deepseek") ? messages : [])
			demand(
				blocks(message, "tool_use").length === 0 || blocks(message, "thinking").length > 0,
				"The `content[].thinking` in the thinking mode must be passed back to the API.",
			);
		const last = messages.findLast(({ role }) => role === "assistant");
		if (last && blocks(last, "tool_use").length > 0)
			demand(last.content[0].type === "thinking", "a pending reply must keep its thinking");
	},
	answer(body, { text, call, id, tokens }) {
		const block = (index, content_block, ...deltas) => [
			{ type: "content_block_start", index, content_block },
			...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
			{ type: "content_block_stop", index },
		];
		return [
			{ type: "message_start", message: { id, model: body.model, usage: { input_tokens: tokens, output_tokens: 0 } } },
			...block(
				0,
				{ type: "thinking", thinking: "" },
				{ type: "thinking_delta", thinking: `Thought ${id}.` },
				{ type: "signature_delta", signature: claudeSignature(body, claudeMessages(body)) },
			),
			...(call
				? block(
						1,
						{ type: "tool_use", id: `toolu_${id}`, name: call[0], input: {} },
						{ type: "input_json_delta", partial_json: JSON.stringify(call[1]) },
					)
				: block(1, { type: "text", text: "" }, { type: "text_delta", text })),
			{ type: "message_delta", delta: { stop_reason: call ? "tool_use" : "end_turn" }, usage: { output_tokens: 20 } },
			{ type: "message_stop" },
		];
	},
};

const responses = {
	check(body) {
		const { input } = body;
		const turns = input
			.filter(({ role }) => role !== "system" && role !== "developer")
			.map(({ type, role, call_id }) => {
				const ids = call_id ? [call_id] : [];
				return turn(role !== "user" && type !== "function_call_output", ids, ids);
			});
		checkTurns(joined(turns, ["model", "results"]), body);
		for (const [index, { type, id, encrypted_content }] of input.entries()) {
			// The items of one reply share the end of their ids.
			const [, reply] = /^(?:rs|fc|msg)_(reply\d+)$/.exec(id) ?? [];
			if (!reply) continue;
			const partner = input[type === "reasoning" ? index + 1 : index - 1];
			demand(partner?.id?.endsWith(`_${reply}`), "a reasoning item and what it led to go together");
			// The provider would drop it without a word. A refusal lets a test see that.
			if (type === "reasoning") demand(encrypted_content === signatureOver(input.slice(0, index)), "void reasoning");
		}
	},
	answer(body, { text, call, id, tokens }) {
		const output = [
			{ type: "reasoning", id: `rs_${id}`, summary: [], encrypted_content: signatureOver(body.input) },
			call
				? {
						type: "function_call",
						id: `fc_${id}`,
						call_id: `call_${id}`,
						name: call[0],
						arguments: JSON.stringify(call[1]),
					}
				: { type: "message", id: `msg_${id}`, role: "assistant", content: [{ type: "output_text", text }] },
		];
		const usage = { input_tokens: tokens, output_tokens: 20, total_tokens: tokens + 20 };
		return [
			...output.flatMap((item, output_index) =>
				["added", "done"].map((step) => ({ type: `response.output_item.${step}`, output_index, item })),
			),
			{ type: "response.completed", response: { id, status: "completed", output, usage } },
		];
	},
};

const completions = {
	check(body) {
		const turns = body.messages
			.filter(({ role }, index) => index > 0 || (role !== "system" && role !== "developer"))
			.map(({ role, tool_calls = [], tool_call_id }) =>
				turn(
					role === "assistant",
					tool_calls.map(({ id }) => id),
					tool_call_id ? [tool_call_id] : [],
				),
			);
		checkTurns(joined(turns, ["results"]), body);
	},
	answer(_body, { text, call, id, tokens }) {
		const called = call && { name: call[0], arguments: JSON.stringify(call[1]) };
		const delta = call ? { tool_calls: [{ index: 0, id, type: "function", function: called }] } : { content: text };
		return [
			{ choices: [{ index: 0, delta, finish_reason: call ? "tool_calls" : "stop" }] },
			{ choices: [], usage: { prompt_tokens: tokens, completion_tokens: 20 } },
		];
	},
};

const google = {
	check(body) {
		const { contents } = body;
		const turns = contents.map(({ role, parts }) =>
			turn(
				role === "model",
				parts.flatMap(({ functionCall }) => functionCall?.name ?? []),
				parts.flatMap(({ functionResponse }) => functionResponse?.name ?? []),
			),
		);
		checkTurns(turns, body);
		const currentTurn = contents.slice(turns.findLastIndex(({ role }) => role === "user"));
		for (const { functionCall: call, thoughtSignature } of currentTurn.flatMap(({ parts }) => parts))
			if (call)
				demand(
					[signatureOver(call.name, call.args), "skip_thought_signature_validator"].includes(thoughtSignature),
					"a call must keep its thoughtSignature",
				);
	},
	answer(_body, { text, call, tokens }) {
		const part = call
			? { functionCall: { name: call[0], args: call[1] }, thoughtSignature: signatureOver(...call) }
			: { text };
		return [
			{
				candidates: [{ content: { role: "model", parts: [part] }, finishReason: "STOP" }],
				usageMetadata: { promptTokenCount: tokens, candidatesTokenCount: 20, totalTokenCount: tokens + 20 },
			},
		];
	},
};

export const APIS = {
	"anthropic-messages": anthropic,
	"openai-responses": responses,
	"openai-completions": completions,
	"google-generative-ai": google,
};
