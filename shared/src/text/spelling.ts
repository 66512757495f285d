const NOT_ASCII = /[\u0080-\uFFFF]/;
const UNICODE_SPACES = /[\u00A0\u2000-\u200A\u202F\u205F\u3000]/g;

/**
 * A file name as people type it: with composed accents, straight apostrophes and plain spaces. pi's `read` finds a file
 * by any of those spellings, so names are compared in this form. Do not use the result to open a file.
 */
export const typedSpelling = (name: string): string =>
	NOT_ASCII.test(name) ? name.normalize("NFC").replaceAll("\u2019", "'").replace(UNICODE_SPACES, " ") : name;
