// The index under other extensions' blocks and redactors: no answer tells a right guess from a wrong one.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { find, impact, map, start } from "./setup.ts";

const SECRET = "zanzibarquux";
/** An index takes the first from `read`, and the second from the disk until an answer needs a file. */
const SIZES = [
	["a small repository", 3],
	["a large repository", 130],
];

const project = (fillers, secret) => ({
	"price.ts": "export function price() {}\n",
	"cart.ts": 'import { price } from "./price";\nexport const cart = () => price();\n',
	"vault/keys.ts": `import { price as ${secret}Alias } from "../price";\nexport function ${secret}() {\n  ${secret}Alias();\n}\n`,
	"vault/notes.txt": `password ${secret}\n`,
	"settings.ts": `export const password = 1; // ${secret}\nexport function ${secret}Too() {}\n`,
	...Object.fromEntries(Array.from({ length: fillers }, (_, n) => [`lib/f${n}.ts`, `export const common${n} = 1;\n`])),
});

/** Blocks vault/, and redacts the secret elsewhere, while `policy.isOn`. */
function guards(secret, policy) {
	return (pi) => {
		pi.on("tool_call", ({ toolName, input }) =>
			policy.isOn && toolName === "read" && input.path.includes("vault") ? { block: true } : undefined,
		);
		pi.on("tool_result", ({ toolName, content, isError }) =>
			policy.isOn && toolName === "read" && !isError
				? { content: [{ type: "text", text: content[0].text.replaceAll(secret, "hidden") }] }
				: undefined,
		);
		pi.events.on("impact_detected", (event) => policy.events.push(event));
	};
}

/** With `isIndexedFirst`, the index is made before the guards are turned on. */
async function startGuarded(fillers, secret, isIndexedFirst) {
	const policy = { isOn: !isIndexedFirst, events: [] };
	const pi = await start({ files: project(fillers, secret), after: [guards(secret, policy)] });
	if (isIndexedFirst) await pi.call(map(".", "cart"));
	policy.isOn = true;
	return { pi, policy };
}

function bytesOfIndex(pi) {
	const folder = join(pi.agentDir, "pi-smart-reader/index");
	return readdirSync(folder)
		.map((name) => readFileSync(join(folder, name), "latin1"))
		.join();
}

const GUESSES = [
	["a map", map(".", SECRET)],
	["a map with common words", map(".", `common ${SECRET}`, { wait: false })],
	["a later page", map(".", SECRET, { page: 2 })],
	["a symbol", find(".", SECRET)],
	["an alias", find(".", `${SECRET}Alias`)],
	["a nearest name", find(".", SECRET.slice(0, -1))],
];

test.for(SIZES.flatMap((size) => GUESSES.map((guess) => [...size, ...guess])))(
	"in %s of %i files, %s answers a right guess as it does a wrong one",
	async ([, fillers, , guess]) => {
		const answers = [];
		for (const secret of [SECRET, "otherwordxyz"]) {
			const { pi } = await startGuarded(fillers, secret, true);
			if (guess[1].options.wait === false) await pi.call(map(".", "cart"));
			answers.push((await pi.call(guess)).text);
			// pi's compaction tells the model of the reads that are noted on a result.
			expect(JSON.stringify(pi.session.messages.at(-2))).not.toContain("vault");
			pi.close();
		}
		expect(answers[0]).toBe(answers[1]);
	},
);

test.for(SIZES)("in %s, neither an impact nor its event has a refused file", async ([, fillers]) => {
	const { pi, policy } = await startGuarded(fillers, SECRET, true);
	const { text } = await pi.call(impact("price.ts", "price"));
	expect(text).toContain("[direct: 2 files]");
	expect(text + JSON.stringify(policy.events)).not.toMatch(/vault|zanzibar|not covered/);
	expect(policy.events[0].impact.affected).toMatchObject([{ file: "cart.ts" }]);
});

test("a refused file on a later page of an impact is in no count, and not in the first page's event", async () => {
	const caller = `import { price } from "../price";\n${"price(1000000, 2000000, 3000000);\n".repeat(8)}`;
	const { pi, policy } = await startGuarded(0, SECRET, false);
	pi.write(Object.fromEntries(Array.from({ length: 120 }, (_, n) => [`users/u${n}.ts`, caller])));
	const { text } = await pi.call(impact("price.ts", "price"));
	expect(text).toMatch(/\[direct: \d+ of 122 files\]/);
	expect(JSON.stringify(policy.events)).not.toContain("vault");
});

test("withheld words never get into a small repository's index", async () => {
	const { pi } = await startGuarded(3, SECRET, false);
	await pi.call(map(".", "cart"));
	expect(bytesOfIndex(pi)).toContain("password");
	expect(bytesOfIndex(pi)).not.toContain(SECRET.slice(2));
});

test("withheld words leave the disk, with another version's index, and the background does not bring them back", async () => {
	const { pi } = await startGuarded(130, SECRET, true);
	const folder = join(pi.agentDir, "pi-smart-reader/index");
	const older = readdirSync(folder)[0].replace(/\.\w+\.sqlite.*/, ".00000000.sqlite");
	pi.write({ [join(folder, older)]: SECRET });
	expect(bytesOfIndex(pi).split(SECRET.slice(2)).length).toBeGreaterThan(2);
	await pi.call(map(".", `${SECRET} ${SECRET}Too ${SECRET}Alias`));
	await expect.poll(() => bytesOfIndex(pi), { timeout: 30_000 }).not.toContain(SECRET.slice(2));
	pi.write({ "vault/notes.txt": `changed ${SECRET}\n`, "settings.ts": `// ${SECRET}\n` });
	await pi.call(map(".", "cart"));
	expect(bytesOfIndex(pi)).not.toContain(SECRET.slice(2));
});

test.for([
	["a map", map(".", SECRET), /3 of 9 files match/],
	["an overview", map(".", ""), /vault\/keys.ts/],
	["a symbol", find(".", `${SECRET}, ${SECRET}Too`), /· vault\/keys.ts.*· settings.ts/s],
	["an impact", impact("price.ts", "price"), /vault\/keys.ts/],
])("what read allows again is found again by %s", async ([, call, expected]) => {
	const { pi, policy } = await startGuarded(3, SECRET, false);
	expect((await pi.call(call)).text).not.toMatch(expected);
	policy.isOn = false;
	expect((await pi.call(call)).text).toMatch(expected);
});

test("read is not asked again about a refused file that the question does not touch", async () => {
	const { pi } = await startGuarded(3, SECRET, false);
	// Twice, since the time of a file that was only just written is not trusted.
	for (const query of ["cart", "cart"]) await pi.call(map(".", query));
	const asked = [];
	pi.session.subscribe((event) => event.type === "tool_execution_start" && asked.push(event.args.path));
	await pi.call(map(".", "cart"));
	expect(asked).toEqual([".", "cart.ts"]);
});

test("a line that is too long for read is not searched, and every answer says so", async () => {
	const pi = await start({
		files: { "min.js": `export function seen() {}\nseen("${SECRET} ${"x ".repeat(30_000)}");\n` },
	});
	const results = await pi.run("Look.", [[map(".", SECRET)], [impact("min.js", "seen")]]);
	expect(results[0].text).toContain("0 of 2 files match");
	expect(results[1].text).not.toContain(SECRET);
	for (const { text } of results) expect(text).toContain("[not covered: the lines of over 50 KB in 1 file]");
});
