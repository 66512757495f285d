// Reading one file: its outline, its symbols, and passive mode.
import { impact } from "@pi-lean/core/events";
import { guardWrites } from "@pi-lean/core/guard";
import { messageOf } from "@pi-lean/core/text";
import { withOutlineRenderer } from "../replies/render.ts";
import type { Services } from "../state/services.ts";
import type { Pregeneration } from "./cache.ts";
import { registerPassiveMode } from "./passive/register.ts";

export type { CodeFile } from "./symbol-mode.ts";

// The work is imported on first use, so that pi's start-up does not pay for it.
export const skeletonMode = () => import("./skeleton-mode.ts");
export const symbolMode = () => import("./symbol-mode.ts");
const cache = () => import("./cache.ts");

/** Returns the feature's part of `/smart-reader`. */
export function registerReading(services: Services) {
	const { pi, failures } = services;
	const pregeneration: Pregeneration = { waiting: new Set(), made: new Set() };
	pi.on("session_start", (_event, ctx) => {
		pregeneration.cwd = ctx.cwd;
	});
	pi.on("session_shutdown", () => {
		pregeneration.cwd = undefined;
	});
	// The files that an impact names are likely to be read next, so their outlines are made in advance.
	impact.on(pi.events, ({ impact: { affected } }) =>
		cache()
			.then(({ pregenerate }) => pregenerate(affected, pregeneration))
			.catch((error: unknown) => {
				failures.last = `pre-generating: ${messageOf(error)}`;
			}),
	);
	registerPassiveMode(services);
	pi.registerToolRenderer((name, next) => (name === "read" ? withOutlineRenderer(next()) : next()));
	guardWrites(pi, "smart_read", failures);
	return {
		describeCache: async () => (await cache()).describeCache(pregeneration),
		clearCache: async () => (await cache()).clearCache(),
	};
}

export type Reading = ReturnType<typeof registerReading>;
