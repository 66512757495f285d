import { DEFAULT_MAX_BYTES, truncateHead } from "@earendil-works/pi-coding-agent";
import { estimateTokens, roughTokens } from "../cost/index.ts";
import type { FileView } from "../session/index.ts";
import { countLines, hashText, type LineRange } from "../text/index.ts";
import type { LoadedFile } from "./load-file.ts";
import { inodeOf } from "./paths.ts";

/** Records how much of a file a result showed. `sent` is the result, and `text` is the file as `read` delivered it. */
export function viewOf(
	path: string,
	text: string,
	shown: FileView["shown"],
	sent: { text: string; ranges: LineRange[] },
	onDisk: LoadedFile["whole"] = {},
): FileView {
	// Measured against what one `read` returns, which for a very long file is less than all of it.
	const oneRead = truncateHead(text.slice(0, 2 * DEFAULT_MAX_BYTES)).content;
	return {
		path,
		hash: onDisk.hash ?? hashText(text),
		inode: inodeOf(path),
		lines: onDisk.lines ?? countLines(text),
		shown,
		ranges: sent.ranges,
		tokensBefore: roughTokens(oneRead),
		tokensAfter: estimateTokens(sent.text),
		charsBefore: oneRead.length,
		isAskedFor: true,
	};
}
