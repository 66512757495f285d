// The status that pi-mcp-adapter publishes.
import * as v from "valibot";
import { parsedAs } from "../text/index.ts";
import type { Watch } from "./watch.ts";

const Server = v.object({
	name: v.string(),
	status: v.string(),
	toolCount: v.number(),
	directToolCount: v.optional(v.number(), 0),
});
export type AdapterServer = v.InferOutput<typeof Server>;

const Snapshot = v.object({ servers: v.array(Server) });

/** What pi-mcp-adapter last said of its servers, if it has said anything. */
export const adapterReport = (watch?: Watch) => parsedAs(Snapshot, watch?.adapterStatus)?.servers;
