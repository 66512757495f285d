// Claude and the newer GPT models find a cached prefix only where an earlier request set a cache marker. So the end of
// the record is marked in each request, and a fold then misses the cache only from there on.
import { MAX_MARKERS } from "@pi-lean/core/cost";
import { fieldsOf, isRecord, recordsIn } from "@pi-lean/core/text";

type Fields = Record<string, unknown>;

/** Maps a list's objects to a new list. A payload shares objects with the conversation, so none may be mutated. */
const mapItems = (items: unknown, change: (item: Fields) => Fields): unknown =>
	Array.isArray(items) ? items.map((item) => (isRecord(item) ? change(item) : item)) : items;

const withoutMarker = ({ cache_control: _, ...rest }: Fields): Fields => rest;
const hasMarker = ({ cache_control }: Fields): boolean => cache_control !== undefined;

/** For Anthropic's API, and for its markers on a gateway's chat completions. */
function withCacheControl(payload: Fields, ids: readonly string[]): Fields | undefined {
	const inMessages = recordsIn(payload.messages).flatMap(({ content }) => recordsIn(content));
	const marker = inMessages.findLast(hasMarker)?.cache_control;
	// The user has turned caching off, or this API has no markers.
	if (!marker) return undefined;
	let { tools, system } = payload;
	const markersLeft = () =>
		MAX_MARKERS - [...recordsIn(tools), ...recordsIn(system), ...inMessages].filter(hasMarker).length;
	// To make room, markers are taken off the tools and the system prompt's earlier blocks: its last marker covers both.
	if (markersLeft() < ids.length) tools = mapItems(tools, withoutMarker);
	const lastOfSystem = recordsIn(system).at(-1);
	if (markersLeft() < ids.length)
		system = mapItems(system, (block) => (block === lastOfSystem ? block : withoutMarker(block)));
	const idsToMark: unknown[] = ids.slice(0, Math.max(0, markersLeft()));
	const mark = (block: Fields): Fields => ({ ...block, cache_control: marker });
	const messages = mapItems(payload.messages, (message) => {
		const { content, tool_call_id: id } = message;
		if (idsToMark.includes(id) && typeof content === "string")
			return { ...message, content: [mark({ type: "text", text: content })] };
		if (!recordsIn(content).some((block) => idsToMark.includes(block.tool_use_id))) return message;
		return {
			...message,
			content: mapItems(content, (block) => (idsToMark.includes(block.tool_use_id) ? mark(block) : block)),
		};
	});
	return { ...payload, ...(tools !== undefined && { tools }), ...(system !== undefined && { system }), messages };
}

/** For Bedrock, where a marker is a block of its own. */
function withCachePoints(payload: Fields, ids: readonly string[]): Fields | undefined {
	const inMessages = recordsIn(payload.messages).flatMap(({ content }) => recordsIn(content));
	const blocks = [...recordsIn(fieldsOf(payload.toolConfig).tools), ...recordsIn(payload.system), ...inMessages];
	const points = blocks.filter(({ cachePoint }) => cachePoint !== undefined);
	const point = points.at(-1);
	if (!point) return undefined;
	const idsToMark: unknown[] = ids.slice(0, Math.max(0, MAX_MARKERS - points.length));
	const messages = mapItems(payload.messages, (message) => {
		const content = recordsIn(message.content);
		const isWanted = content.some(({ toolResult }) => idsToMark.includes(fieldsOf(toolResult).toolUseId));
		return isWanted && !content.includes(point) ? { ...message, content: [...content, point] } : message;
	});
	return { ...payload, messages };
}

/** Adds cache markers to the results with these `ids`, most useful first. Undefined if the payload takes none. */
export const withMarkers = (payload: unknown, ids: readonly string[]): Fields | undefined =>
	withCacheControl(fieldsOf(payload), ids) ?? withCachePoints(fieldsOf(payload), ids);

/**
 * For the Responses API. It writes to the cache only at the latest few breakpoints, so every block of the record
 * keeps its breakpoint, and no earlier item changes.
 */
export function withBreakpoints(payload: unknown, ids: readonly unknown[]): Fields | undefined {
	const fields = fieldsOf(payload);
	// pi sets this mode, with no breakpoints, to turn caching off.
	if (fieldsOf(fields.prompt_cache_options).mode === "explicit") return undefined;
	const input = mapItems(fields.input, (item) => {
		if (item.type !== "function_call_output" || !ids.includes(item.call_id)) return item;
		const parts =
			typeof item.output === "string" ? [{ type: "input_text", text: item.output }] : recordsIn(item.output);
		return {
			...item,
			output: [...parts.slice(0, -1), { ...parts.at(-1), prompt_cache_breakpoint: { mode: "explicit" } }],
		};
	});
	return { ...fields, input };
}
