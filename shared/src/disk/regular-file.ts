// Opening a path that someone else may have made. Opening a named pipe waits for its other end, possibly for ever,
// and a device such as /dev/zero never ends. So only regular files are opened, directly or through a symlink.
import { closeSync, constants, fstatSync, openSync, readFileSync, type Stats, statSync } from "node:fs";

// Windows has no O_NONBLOCK, and no named pipes among its files.
const { O_NONBLOCK = 0, O_RDONLY } = constants;
const MEGABYTE = 1024 * 1024;

function throwIfIrregular(stats: Stats | undefined): void {
	if (stats?.isDirectory()) throw new Error("it is a directory");
	if (stats && !stats.isFile()) throw new Error("it is a pipe, socket or device");
}

/** Returns a file descriptor, which the caller closes. For any other kind of file, throws the cause without the path. */
export function openRegularFile(path: string, flags = O_RDONLY): number {
	// The kind is checked before opening, because opening a pipe would wake a program that waits at its other end.
	throwIfIrregular(statSync(path, { throwIfNoEntry: false }));
	// The file may have been replaced since that check. So opening must not block, and the opened file is checked again.
	const descriptor = openSync(path, flags | O_NONBLOCK);
	try {
		throwIfIrregular(fstatSync(descriptor));
		return descriptor;
	} catch (error) {
		closeSync(descriptor);
		throw error;
	}
}

/** Reading blocks pi, so there is always a size limit. The default is far above any file of settings or source. */
export function readRegularFile(path: string, maxMegabytes = 16): Buffer {
	const descriptor = openRegularFile(path);
	try {
		if (fstatSync(descriptor).size > maxMegabytes * MEGABYTE) throw new Error(`it is over ${maxMegabytes} MB`);
		return readFileSync(descriptor);
	} finally {
		closeSync(descriptor);
	}
}
