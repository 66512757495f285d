// `/lean` belongs to all of pi-lean. pi lists it under whichever package started first, but it is no use of that package.

import { LEAN_COMMANDS, PACKAGES } from "@pi-lean/core/lean";

/** Another extension may have a `/lean` of its own, which counts as usual. A package run from source has no prefix. */
export const isLeanCommand = (name: string, extension: unknown): boolean =>
	LEAN_COMMANDS.includes(name) &&
	typeof extension === "string" &&
	Object.hasOwn(PACKAGES, extension.replace(/^pi-/, ""));
