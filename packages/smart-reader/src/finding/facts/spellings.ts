// The other ways in which some languages write a name.

/** Vue's templates may write the component `PriceTag` as `<price-tag>`. Nothing for a name of one word. */
export function tagOf(name: string): string | undefined {
	const tag = name.replace(/\B[A-Z]/g, "-$&").toLowerCase();
	return /^[A-Za-z][A-Za-z\d]*$/.test(name) && tag.includes("-") && /[a-z]/.test(name) ? tag : undefined;
}

export const hasTags = (path: string): boolean => /\.vue$/i.test(path);

export const isTagAt = (text: string, offset: number, tag: string): boolean =>
	/(?:<\/?|\bis=["'])$/.test(text.slice(Math.max(0, offset - 5), offset)) && text[offset + tag.length] !== "-";

/** In Svelte, `$basket` is the value of the store `basket`. */
export const isStoreAt = (path: string, text: string, offset: number): boolean =>
	/\.svelte$/i.test(path) && /(?<![\w$])\$$/.test(text.slice(Math.max(0, offset - 2), offset));

export const ignoresCase = (family: string): boolean => family === "sql";
