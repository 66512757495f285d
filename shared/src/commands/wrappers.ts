// Programs such as `sudo` and `timeout` only run another program, which is the one that matters.

/** Each wrapper, with those of its options that take a value. */
const WRAPPERS = new Map([
	["sudo", ["-u", "-g"]],
	["env", ["-u"]],
	["timeout", ["-s", "-k"]],
	["nice", ["-n"]],
	["time", ["-f", "-o"]],
	["nohup", []],
	["exec", []],
	["builtin", []],
	["command", []],
]);

/** An option, an assignment for `env`, or a duration for `timeout`. */
const WRAPPERS_OWN_WORD = /^(?:-|\w+=|\d[\d.]*[smhd]?$)/;

/** `words` and the result start with a program's name. A word of unknown value, such as `$FILE`, is undefined. */
export function withoutWrappers(words: (string | undefined)[]): (string | undefined)[] {
	const [name = "", firstArgument] = words;
	const valueOptions = WRAPPERS.get(name);
	// `command -v` looks a program up, and does not run it.
	if (!valueOptions || (name === "command" && /^-[vV]$/.test(firstArgument ?? ""))) return words;
	let start = 1;
	while (WRAPPERS_OWN_WORD.test(words[start] ?? "")) start += valueOptions.includes(words[start] ?? "") ? 2 : 1;
	return start < words.length ? withoutWrappers(words.slice(start)) : words;
}
