// node tooling/proofs/outline-fuzz/at-length.ts [SECONDS] [SEED] [DIR]
// The fuzzer of outline-fuzz.test.ts, for as long as you like, and also on pieces of the source files in DIR. It prints each
// kind of fault once, and saves the shortest text that showed it.
import { globSync, mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { languageOfFile } from "../../../shared/src/outline/index.ts";
import { checkText, SAMPLES } from "./check-text.ts";
import { MUTATIONS } from "./mutations.ts";

const PIECE_CHARS = 2500;
const TEXTS_PER_TURN = 10;

const [seconds = "300", firstSeed = "1", folder] = process.argv.slice(2);
const files = folder ? globSync(join(folder, "**/*.*")).filter((file) => languageOfFile(file)) : [];

function sourcesFor(name) {
	const pieces = files
		.filter((file) => languageOfFile(file) === languageOfFile(name))
		.flatMap((file) => readFileSync(file, "utf8").match(new RegExp(`[^]{1,${PIECE_CHARS}}\\n`, "g")) ?? []);
	return fc.oneof(fc.constant(SAMPLES[name]), fc.constantFrom(SAMPLES[name], ...pieces));
}

const sources = Object.keys(SAMPLES).map((name) => [name, sourcesFor(name)]);
const faults = new Map();
const end = performance.now() + Number(seconds) * 1000;
let count = 0;
for (let seed = Number(firstSeed) * 1e6; performance.now() < end; ) {
	for (const [name, source] of sources) {
		const damaged = fc.oneof(...Object.values(MUTATIONS).map((mutate) => mutate(source)), {
			arbitrary: MUTATIONS.halfTyped(source),
			weight: 4,
		});
		for (const text of await fc.sample(damaged, { seed: seed++, numRuns: TEXTS_PER_TURN, unbiased: true })) {
			count++;
			await checkText(name, text).catch((error) => {
				const kind = `${name}: ${error.message.split("\n", 1)[0].replace(/\d+/g, "N")}`;
				const known = faults.get(kind) ?? { name, text, times: 0 };
				faults.set(kind, { name, text: text.length < known.text.length ? text : known.text, times: known.times + 1 });
			});
		}
	}
}

console.log(`${count} texts, ${faults.size} kinds of fault`);
const saved = faults.size > 0 ? mkdtempSync(join(tmpdir(), "pi-lean-fuzz-")) : "";
for (const [index, [kind, { name, text, times }]] of [...faults].entries()) {
	writeFileSync(join(saved, `${index}-${name}`), text);
	console.log(`${times} × ${kind}: ${join(saved, `${index}-${name}`)}`);
	process.exitCode = 1;
}
