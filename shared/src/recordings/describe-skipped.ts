import { compact } from "es-toolkit";
import { pluralWithCommas } from "../text/index.ts";

/** A report's warnings about what it could not read. Each of `skippedFiles` is a path, with the cause. */
export const describeSkipped = ({ skippedLines, skippedFiles }: { skippedLines: number; skippedFiles: string[] }) =>
	compact([
		skippedLines > 0 && `Skipped ${pluralWithCommas(skippedLines, "line")}: cut off, or not understood.`,
		skippedFiles.length > 0 &&
			`Skipped ${pluralWithCommas(skippedFiles.length, "file")}${skippedFiles.length > 1 ? ", such as" : ":"} ${skippedFiles[0]}`,
	]);
