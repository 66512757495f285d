// An MCP server over stdio, with one prompt and as many tools as its first argument says. A second names the tools.
import { createInterface } from "node:readline";

const tools = Array.from({ length: Number(process.argv[2]) }, (_, n) => ({
	name: `${process.argv[3] ?? "tool"}${n}`,
	description: `Looks up records of kind ${n}, and returns those that match the query.`,
	inputSchema: { type: "object", properties: { query: { type: "string" } } },
}));
const serverInfo = { name: "records", version: "1.0.0" };

for await (const line of createInterface({ input: process.stdin })) {
	const { id, method, params } = JSON.parse(line);
	const results: Record<string, object> = {
		initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {}, prompts: {} }, serverInfo },
		"tools/list": { tools },
		"prompts/list": { prompts: [{ name: "plan" }] },
		"prompts/get": { messages: [{ role: "user", content: { type: "text", text: "Plan it." } }] },
		"tools/call": { content: [{ type: "text", text: "No records." }] },
	};
	const reply = results[method] ? { result: results[method] } : { error: { code: -32601, message: "Unknown method" } };
	if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
