// pnpm bench:impact: the first impact call of a new pi process in a 5,000-file repository, beside grep.
import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getPackageDir } from "@earendil-works/pi-coding-agent";
import { REPO_ROOT, startPi } from "../harness/index.ts";
import { millisecondsOf } from "./timing.ts";

const FILES = 5000;
const DEPENDENTS = [20, 200, 5000];

/** pi's own JavaScript, over and over. Some of the files also use the symbol. */
function repository(dependents: number): Record<string, string> {
	const paths = globSync("dist/{core,modes,utils}/**/*.js", { cwd: getPackageDir() }).sort();
	const texts = paths.map((path) => readFileSync(join(getPackageDir(), path), "utf8"));
	const use = (n: number) => `import { tariff } from "../tariff.js";\nexport const user${n} = () => tariff(${n});\n`;
	const files = Array.from({ length: FILES }, (_, n) => [
		`d${n % 50}/f${n}.js`,
		`${n < dependents ? use(n) : ""}${texts[n % texts.length]}`,
	]);
	return { ...Object.fromEntries(files), "tariff.js": "export function tariff(n) {}\n" };
}

async function measure(dependents: number) {
	const pi = await startPi({ packages: [join(REPO_ROOT, "packages/smart-reader")], files: repository(dependents) });
	try {
		let text = "";
		const call = async () =>
			({ text } = await pi.call(["smart_read", { path: "tariff.js", mode: "impact", symbol: "tariff" }]));
		const own = await millisecondsOf(call);
		const grep = await millisecondsOf(() => execFileSync("grep", ["-rlw", "tariff", "."], { cwd: pi.cwd }));
		const listed = Number(/^\[direct: ([\d,]+)/m.exec(text)?.[1]?.replace(",", ""));
		return { dependents, listed, "impact ms": Math.round(own), "grep -rlw ms": Math.round(grep) };
	} finally {
		pi.close();
	}
}

const [chosen] = process.argv.slice(2);
const run = (dependents: number) =>
	JSON.parse(execFileSync(process.execPath, [import.meta.filename, `${dependents}`], { encoding: "utf8" }));
if (chosen) console.log(JSON.stringify(await measure(Number(chosen))));
else console.table(DEPENDENTS.map(run));
