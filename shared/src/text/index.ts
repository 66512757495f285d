export { isEditOrWrite, numberIn, replacementsIn, startLineOfRead, stringsIn } from "./arguments.ts";
export { isBinary } from "./binary.ts";
export { addTo, countLeading, getOrInsert, groupBy, sum } from "./collections.ts";
export { blanked, countLines, hashText, indentStart, textOf } from "./content.ts";
export { DAY_MS, dateOf, daysAgo, localDay, MINUTE_MS, timeIn } from "./days.ts";
export { decodeText } from "./decode.ts";
export { expandPath } from "./expand-path.ts";
export {
	cutText,
	cutToOneLine,
	describeIdle,
	formatCall,
	formatCount,
	formatDollars,
	messageOf,
	plural,
	pluralWithCommas,
	printable,
	shortCount,
	textFrom,
	textUpTo,
	withGaps,
} from "./format.ts";
export { type LineRange, mergeRanges } from "./ranges.ts";
export { shellWord } from "./shell.ts";
export { typedSpelling } from "./spelling.ts";
export { isTestPath } from "./test-path.ts";
export {
	checkedAs,
	fieldsOf,
	hasErrorCode,
	isRecord,
	parsedAs,
	parsedIfJson,
	recordsIn,
	tryParseJson,
	wholeNumber,
	wholeNumberArgument,
} from "./values.ts";
