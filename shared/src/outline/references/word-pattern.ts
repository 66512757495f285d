/** Matches any of the names as a whole word. */
export const wordPattern = (names: Iterable<string>): RegExp =>
	new RegExp(
		`(?<![\\w$])(?:${[...names].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|")})(?![\\w$])`,
		"g",
	);
