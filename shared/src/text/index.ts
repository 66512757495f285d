export { firstLineOf, numberIn, replacementsIn, stringsIn } from "./arguments.ts";
export { blanked, countLines, hashText, indentStart, textOf } from "./content.ts";
export { DAY_MS, daysAgo, localDay } from "./days.ts";
export { decodeText } from "./decode.ts";
export { cutText, formatCall, formatCount, messageOf, plural, printable, shortCount } from "./format.ts";
export { type LineRange, mergeRanges } from "./ranges.ts";
export {
	checkedAs,
	fieldsOf,
	hasErrorCode,
	isRecord,
	parsedAs,
	parsedIfJson,
	wholeNumber,
	wholeNumberArgument,
} from "./values.ts";
