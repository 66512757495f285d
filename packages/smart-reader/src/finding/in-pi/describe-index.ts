// The indexes of all projects, for `/smart-reader status` and `clear`.
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { formatCount, plural, sum } from "@pi-lean/core/text";
import { stopIndexing } from "../ask-index.ts";
import { indexFolderIn, listIndexes, removeIndex } from "../store/index-folder.ts";

export function describeIndexes(): string {
	const folder = indexFolderIn(getAgentDir());
	const indexes = listIndexes(folder);
	if (indexes.length === 0) return "none yet";
	const megabytes = Math.ceil(sum(indexes.map(({ bytes }) => bytes)) / 1024 ** 2);
	return `${plural(indexes.length, "project")}, ${formatCount(megabytes)} MB in ${folder}`;
}

/** Returns what to tell the user, which is nothing if there were none. */
export async function clearIndexes(): Promise<string> {
	await stopIndexing();
	const indexes = listIndexes(indexFolderIn(getAgentDir()));
	for (const { path } of indexes) removeIndex(path);
	return indexes.length > 0 ? ` ${plural(indexes.length, "index", "indexes")} removed too.` : "";
}
