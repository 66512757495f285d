// Reading one file: its outline, its symbols, and passive mode.
// The work is imported on first use, so that pi's start-up does not pay for it.
import { impact } from "@pi-lean/core/events";
import { guardWrites } from "@pi-lean/core/guard";
import { messageOf } from "@pi-lean/core/text";
import type { Call } from "../replies/call.ts";
import { withOutlineRenderer } from "../replies/render.ts";
import type { Services } from "../state/services.ts";
import type { Pregeneration } from "./cache.ts";
import { registerPassiveMode } from "./passive/register.ts";

export type { CodeFile } from "./symbol-mode.ts";

const cache = () => import("./cache.ts");
const skeletonMode = () => import("./skeleton-mode.ts");

/** The files that an impact names are likely to be read next, so their outlines are made in advance. */
function outlineAffectedFiles({ pi, failures }: Services): Pregeneration {
	const pregeneration: Pregeneration = { waiting: new Set(), made: new Set() };
	pi.on("session_start", (_event, ctx) => {
		pregeneration.cwd = ctx.cwd;
	});
	pi.on("session_shutdown", () => {
		pregeneration.cwd = undefined;
	});
	impact.on(pi.events, ({ impact: { affected } }) =>
		cache()
			.then(({ pregenerate }) => pregenerate(affected, pregeneration))
			.catch((error: unknown) => {
				failures.last = `pre-generating: ${messageOf(error)}`;
			}),
	);
	return pregeneration;
}

/** Returns the feature's part of `smart_read` and of `/smart-reader`. */
export function registerReading(services: Services) {
	const { pi, failures } = services;
	const pregeneration = outlineAffectedFiles(services);
	registerPassiveMode(services);
	pi.registerToolRenderer((name, next) => (name === "read" ? withOutlineRenderer(next()) : next()));
	guardWrites(pi, "smart_read", failures);
	return {
		skeleton: async (path: string, page: number | undefined, call: Call) =>
			(await skeletonMode()).answerSkeleton(path, page, call),
		shortOutline: async (file: string, call: Call) => (await skeletonMode()).shortOutline(file, call),
		openCode: async (path: string, call: Call) => (await import("./symbol-mode.ts")).openCode(path, call),
		describeCache: async () => (await cache()).describeCache(pregeneration),
		clearCache: async () => (await cache()).clearCache(),
	};
}

export type Reading = ReturnType<typeof registerReading>;
