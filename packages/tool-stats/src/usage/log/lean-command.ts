// `/lean` belongs to all of pi-lean. pi lists it under whichever package started first, but it is no use of that package.

const COMMANDS = ["lean", "pi-lean"];
/** A package that is loaded from its source has no prefix. */
const OWN_EXTENSION = /^(pi-)?(auto-thinking|bulk-read|smart-reader|tool-stats|xray)$/;

/** Another extension may have a `/lean` of its own, which counts as usual. */
export const isLeanCommand = (name: string, extension: unknown): boolean =>
	COMMANDS.includes(name) && typeof extension === "string" && OWN_EXTENSION.test(extension);
