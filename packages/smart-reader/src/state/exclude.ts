import { displayPath } from "@pi-lean/core/files";
import picomatch from "picomatch";

/** As in .gitignore, a glob without a slash matches in any folder, and a folder stands for all that is in it. */
export function isExcluded(globs: string[], absolute: string, cwd: string): boolean {
	const [relative, full] = [displayPath(absolute, cwd), absolute.replaceAll("\\", "/")];
	return globs.some((written) => {
		const glob = written.replace(/(?<=.)\/$/, "");
		const matches = picomatch([glob, `${glob}/**`], { dot: true });
		const paths = glob.includes("/") ? [relative, `/${relative}`, full] : relative.split("/");
		return paths.some((path) => matches(path));
	});
}
