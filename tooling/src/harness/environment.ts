// Keeps the settings and the clock of whoever runs the tests out of them.

/** git sets its variables in a hook. With them, the commands for a scratch repository would reach the real one. */
const INHERITED = /^(PI_|BULK_READ_|GIT_(DIR|COMMON_DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY)$)/;

export function isolateEnvironment(): void {
	for (const name of Object.keys(process.env)) if (INHERITED.test(name)) delete process.env[name];
	// A zone where it is about noon and the clocks never change, so that no test crosses into another day.
	const hoursBehind = new Date().getUTCHours() - 12;
	process.env.TZ = `Etc/GMT${hoursBehind < 0 ? "" : "+"}${hoursBehind}`;
}
