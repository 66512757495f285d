// Bun cannot end a worker that loops inside WebAssembly, so that worker occupies a processor until pi exits. Its parser
// is then not used again, since each further text of the same kind would occupy another processor.
import { getEnvironmentData, setEnvironmentData } from "node:worker_threads";
import { hashText } from "../../text/index.ts";

const KEY = "pi-lean/stuck-parsers/v1";
const SLOT_DIGITS = 4;
/** A worker that was only slow, and not stuck, ends within this time. */
const TIME_TO_END_MS = 1000;

export const STUCK_PARSER = "its parser is off until pi restarts, since it hung on a file and Bun cannot stop it";

/**
 * The number of stuck workers for each parser, indexed by a hash of the parser's id. The memory is shared with the
 * other packages, outlives a reload, and is handed down to each worker that starts after the first call.
 */
export function shareStuckParsers(): Uint8Array {
	const known = getEnvironmentData(KEY);
	const memory = known instanceof SharedArrayBuffer ? known : new SharedArrayBuffer(16 ** SLOT_DIGITS);
	if (memory !== known) setEnvironmentData(KEY, memory);
	return new Uint8Array(memory);
}

const slotOf = (parserId: string): number => Number.parseInt(hashText(parserId).slice(0, SLOT_DIGITS), 16);

export const isStuck = (parserId: string): boolean =>
	process.versions.bun !== undefined && Atomics.load(shareStuckParsers(), slotOf(parserId)) > 0;

/** For a worker that was told to end. If it has not `ended` in time, its parser counts as stuck until it has. */
export function expectToEnd(parserId: string, ended: Promise<unknown>): void {
	let isCounted = false;
	const timer = setTimeout(() => {
		isCounted = true;
		Atomics.add(shareStuckParsers(), slotOf(parserId), 1);
	}, TIME_TO_END_MS).unref();
	void ended.then(() => {
		clearTimeout(timer);
		if (isCounted) Atomics.sub(shareStuckParsers(), slotOf(parserId), 1);
	});
}
