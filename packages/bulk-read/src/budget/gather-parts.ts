// Opens files in the order asked for, and stops once no more could be shown.
import { LoadError } from "@pi-lean/core/files";
import { isSmall, offerFor } from "../sections/list-options.ts";
import type { Layout, Offer } from "../sections/section.ts";
import { findStructure, type OpenFile } from "../targets/open-file.ts";
import { type Part, type Placed, partsOf, targetOf } from "../targets/parts.ts";
import type { Target } from "../targets/target.ts";

export interface Gathered {
	offered: { part: Part; offer: Offer }[];
	/** What comes after those, and is left to the follow-up. */
	unopened: Target[];
}

type Open = (path: string) => Promise<OpenFile>;
type Asked = [place: number, target: Target][];

async function openParts(
	path: string,
	asked: Asked,
	open: Open,
	layout: Layout,
	signal?: AbortSignal,
): Promise<Placed[]> {
	try {
		const file = await open(path);
		if (asked.some(([, { name }]) => name !== undefined)) await findStructure(file, signal);
		return partsOf(file, asked, layout.mode);
	} catch (error) {
		if (!(error instanceof LoadError)) throw error;
		const advice = error.message === "is a directory" ? "; a glob such as dir/* reads its files" : "";
		return asked.slice(0, 1).map(([place]) => [place, { path, problem: error.message + advice }]);
	}
}

export async function gather(targets: Target[], open: Open, layout: Layout, signal?: AbortSignal): Promise<Gathered> {
	const readable: Asked = [...targets.entries()].filter(([, { problem }]) => problem === undefined);
	const unopenedFiles = Map.groupBy(readable, ([, { path }]) => path);
	const partsAt: Part[][] = targets.map(({ path, problem }) => (problem === undefined ? [] : [{ path, problem }]));

	// While `auto` has ample room, small files come as text and nothing needs parsing.
	let isCrowded = false;
	async function offer(part: Part): Promise<Gathered["offered"][number]> {
		if ("file" in part) {
			const mayBeMapped = layout.mode === "auto" && !part.range && (isCrowded || !isSmall(part.file, layout));
			if (mayBeMapped || layout.mode === "outline") await findStructure(part.file, signal);
		}
		return { part, offer: offerFor(part, layout) };
	}

	let offered: Gathered["offered"] = [];
	const unopened: Target[] = [];
	let floors = 0;
	for (const [place, target] of targets.entries()) {
		const asked = target.problem === undefined ? unopenedFiles.get(target.path) : undefined;
		if (floors > layout.budget) {
			unopened.push(...(asked ? [target] : (partsAt[place] ?? []).map(targetOf)));
			continue;
		}
		if (asked) {
			unopenedFiles.delete(target.path);
			for (const [at, part] of await openParts(target.path, asked, open, layout, signal)) partsAt[at]?.push(part);
		}
		for (const part of partsAt[place] ?? []) {
			const made = await offer(part);
			offered.push(made);
			floors += made.offer.floor;
		}
		if (layout.mode === "auto" && !isCrowded && floors > layout.budget / 3) {
			isCrowded = true;
			const earlier = offered;
			offered = [];
			for (const { part } of earlier) offered.push(await offer(part));
			floors = offered.reduce((total, each) => total + each.offer.floor, 0);
		}
	}
	return { offered, unopened };
}
