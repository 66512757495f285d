import * as z from "zod/mini";

export const PACKAGE_NAME = "pi-smart-reader";

const LINES = "a whole number of lines, 1 or more";
const PERCENT = "a whole percentage from 10 to 100";
const GLOBS = "a list of globs";

export const Threshold = z.int(LINES).check(z.minimum(1, LINES));

export const ConfigSchema = z.object({
	enabled: z
		._default(z.boolean("true or false"), true)
		.check(z.describe("Whether long reads become outlines, and old reads are folded.")),
	threshold: z._default(Threshold, 300).check(z.describe("Only files with more lines than this are outlined.")),
	exclude: z
		._default(z.array(z.string(GLOBS).check(z.minLength(1, GLOBS)), GLOBS), [])
		.check(z.describe("Globs of files whose reads are left as they are.")),
	foldAtPercent: z
		._default(z.int(PERCENT).check(z.minimum(10, PERCENT), z.maximum(100, PERCENT)), 70)
		.check(z.describe("Old reads are folded when the context is over this share of the window.")),
	foldEarly: z
		._default(z.boolean("true or false"), true)
		.check(z.describe("Whether superseded and idle reads are also folded between runs, when that saves money.")),
});
