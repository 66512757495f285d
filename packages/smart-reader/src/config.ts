import * as z from "zod/mini";

export const PACKAGE_NAME = "pi-smart-reader";

const LINES = "a whole number of lines, 1 or more";
const GLOBS = "a list of globs";

export const Threshold = z.int(LINES).check(z.minimum(1, LINES));

export const ConfigSchema = z.object({
	enabled: z
		._default(z.boolean("true or false"), true)
		.check(z.describe("Whether a whole read of a long code file becomes its outline.")),
	threshold: z._default(Threshold, 300).check(z.describe("Only files with more lines than this are outlined.")),
	exclude: z
		._default(z.array(z.string(GLOBS).check(z.minLength(1, GLOBS)), GLOBS), [])
		.check(z.describe("Globs of files whose reads are left as they are.")),
});
