// An MCP server over stdio, with as many tools as its argument says.
import { createInterface } from "node:readline";

const tools = Array.from({ length: Number(process.argv[2]) }, (_, n) => ({
	name: `tool${n}`,
	description: `Looks up records of kind ${n}, and returns those that match the query.`,
	inputSchema: { type: "object", properties: { query: { type: "string" } } },
}));
const serverInfo = { name: "records", version: "1.0.0" };

for await (const line of createInterface({ input: process.stdin })) {
	const { id, method, params } = JSON.parse(line);
	const results: Record<string, object> = {
		initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo },
		"tools/list": { tools },
		"tools/call": { content: [{ type: "text", text: "No records." }] },
	};
	const reply = results[method] ? { result: results[method] } : { error: { code: -32601, message: "Unknown method" } };
	if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
