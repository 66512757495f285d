import { plural } from "@pi-lean/core/text";

export interface PageLimit {
	/** UTF-8 bytes, line breaks included. */
	bytes: number;
	lines: number;
}

/** One line of output. `line` is set if the row shows a line of the file to its end. */
export interface Row {
	text: string;
	line?: number;
}

const sizeOf = (text: string): number => Buffer.byteLength(text) + 1;

export const fitsPage = (rows: readonly Row[], limit: PageLimit): boolean =>
	rows.length <= limit.lines && rows.reduce((bytes, { text }) => bytes + sizeOf(text), 0) <= limit.bytes;

/** Splits rows into pages, in order. Only a row that is larger than a page is split itself, between characters. */
export function paginate(rows: readonly Row[], limit: PageLimit): Row[][] {
	let page: Row[] = [];
	const pages = [page];
	let room = limit.bytes;
	const startPage = () => {
		page = [];
		pages.push(page);
		room = limit.bytes;
	};
	for (const row of rows) {
		let { text } = row;
		let size = sizeOf(text);
		const fitsOnlyOnNewPage = size > room && size <= limit.bytes;
		if (page.length >= limit.lines || fitsOnlyOnNewPage) startPage();
		while (size > room) {
			// Only the part that can fit is encoded, so that a line of megabytes is not encoded again for each page.
			const start = text.slice(0, Math.max(0, room));
			const { read, written } = new TextEncoder().encodeInto(start, new Uint8Array(Math.max(0, room - 1)));
			if (read > 0) page.push({ text: text.slice(0, read) });
			text = text.slice(read);
			size -= written;
			startPage();
		}
		page.push(text === row.text ? row : { ...row, text });
		room -= size;
	}
	return pages;
}

export function checkPage(page: number, pages: number): void {
	if (page > pages) throw new Error(`There is no page ${page}, only ${plural(pages, "page")}.`);
}
