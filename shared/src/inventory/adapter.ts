// The status that pi-mcp-adapter publishes.
import * as z from "zod/mini";
import { parsedAs } from "../text/index.ts";
import type { Watch } from "./watch.ts";

const Server = z.lazy(() =>
	z.object({
		name: z.string(),
		status: z.string(),
		toolCount: z.number(),
		directToolCount: z._default(z.number(), 0),
	}),
);
export type AdapterServer = z.infer<typeof Server>;

const Snapshot = z.lazy(() => z.object({ servers: z.array(Server) }));

/** The servers in pi-mcp-adapter's latest status, or undefined if it has published none. */
export const adapterReport = (watch?: Watch) => parsedAs(Snapshot, watch?.adapterStatus)?.servers;
