/** How the write guard's refusals open. Session files are searched for these, so they cannot change. */
export const REFUSALS = {
	outlined: "Not written: you have seen only the outline of",
	folded: "Not written: your context no longer holds the text of",
};

export const isRefusal = (reason: string): boolean =>
	Object.values(REFUSALS).some((opening) => reason.includes(opening));
