/** Below this, not even the opening line and a follow-up call fit. */
export const MIN_BUDGET = 200;
/**
 * With at least this budget, every call shows something, so follow-up calls make progress. A nearly full context window
 * never shrinks a budget below it.
 */
export const MIN_USEFUL_BUDGET = 1000;

export interface Settings {
	maxChars: number;
	perFile: number;
	off: boolean;
	ordersCalls: boolean;
}

export function readSettings(env: NodeJS.ProcessEnv): { settings: Settings; problems: string[] } {
	const problems: string[] = [];
	function variable<T>(name: string, fallback: T, expected: string, parse: (value: string) => T | undefined): T {
		const value = env[name]?.trim();
		const parsed = value ? parse(value) : fallback;
		if (parsed === undefined)
			problems.push(`${name} must be ${expected}, not ${JSON.stringify(value)}. The default is used.`);
		return parsed ?? fallback;
	}
	const size = (name: string, fallback: number, least: number) =>
		variable(name, fallback, `a whole number of characters, ${least} or more (default ${fallback})`, (value) =>
			/^\d{1,15}$/.test(value) && Number(value) >= least ? Number(value) : undefined,
		);
	const flag = (name: string, fallback: boolean) =>
		variable(name, fallback, "1 or 0", (value) =>
			/^(1|true|0|false)$/i.test(value) ? /^[1t]/i.test(value) : undefined,
		);
	const off = flag("BULK_READ_OFF", false);
	const settings = {
		maxChars: size("BULK_READ_MAX_CHARS", 24_000, MIN_BUDGET),
		perFile: size("BULK_READ_PER_FILE", 9600, 1),
		off,
		ordersCalls: flag("BULK_READ_ORDER", true) && !off,
	};
	return { settings, problems };
}
