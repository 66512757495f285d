export const MAX_FILE_BYTES = 5 * 1024 * 1024;
export const TOO_LARGE = "is over 5 MB";

const CAUSES: Record<string, string> = {
	ENOENT: "no such file",
	ENOTDIR: "no such file",
	EACCES: "unreadable: permission denied",
	EPERM: "unreadable: permission denied",
	EISDIR: "is a directory",
	ELOOP: "unreadable: its symlinks form a loop",
	ENAMETOOLONG: "the name is too long",
};

/** A file that cannot be shown. The message is the cause, without the path. */
export class LoadError extends Error {
	override name = "LoadError";
}

/** `message` is the file system's, such as "ENOENT: …", or another extension's reason to block a read. */
export const loadErrorOf = (message: string): LoadError =>
	new LoadError(CAUSES[message.split(":", 1)[0] ?? ""] ?? message);
