// The budget at its extremes, and in a window that is nearly full.
import { expect, test } from "vitest";
import { bulk, followAll, linesIn, numbered, parse, start } from "./setup.ts";

const many = (count) =>
	Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/f${n + 10_000}.txt`, "text\n"]));
const budgetOf = ({ text }) => Number(/budget (\d+) chars/.exec(text)[1]);

test("one 40 KB line stays in the budget in every mode, and follow-ups give all of it", async () => {
	const line = numbered(4000, "word").replaceAll("\n", ",");
	const pi = await start({ files: { "min.txt": line } });
	for (const mode of ["auto", "outline"])
		expect((await pi.call(bulk(["min.txt"], { mode }))).text.length).toBeLessThanOrEqual(24_000);
	const call = async (request) => {
		const { text } = await pi.call(["bulk_read", request]);
		expect(text.length).toBeLessThanOrEqual(10_000);
		return text;
	};
	const results = await followAll(call, { paths: ["min.txt"], mode: "full", max_chars: 10_000 });
	expect(line.length).toBeGreaterThan(38_000);
	expect(linesIn(results)).toEqual({ "min.txt": [[1, line]] });
});

test("of 5,000 matches, those that do not fit are counted, and the follow-up goes on from there", async () => {
	const pi = await start({ files: many(5000) });
	const { text } = await pi.call(bulk(["src/*.txt"], { max_chars: 3000 }));
	const { opening, sections, notShown, followUps } = parse(text);
	expect(text.length).toBeLessThanOrEqual(3000);
	expect(opening).toBe("[5000 files · mode auto · budget 3000 chars]");
	expect(sections.length + notShown).toBe(5000);
	const next = parse((await pi.call(["bulk_read", followUps.next])).text);
	expect(next.sections[0].path).toBe(`src/f${10_000 + sections.length}.txt`);
	expect(next.sections.length + next.notShown).toBe(notShown);
});

test("a follow-up's saved list is kept in the session, and an unknown one says so", async () => {
	const pi = await start({ files: many(200) });
	const { text, details } = await pi.call(bulk(["src/*"], { max_chars: 1000 }));
	const [[id, list]] = Object.entries(details.bulkRead.lists);
	expect(parse(text).followUps.next.paths.at(-1)).toBe(`more:${id}`);
	// Under another id, the list is in no cache, as in a new process.
	const file = pi.session.sessionFile;
	pi.write({ [file]: pi.read(file).replaceAll(id, "0123abcd") });
	await pi.restart("resume");
	const [known, unknown] = await pi.run("Go on.", [[bulk(["more:0123abcd"]), bulk(["more:ffffffff"])]]);
	expect(parse(known.text).sections.map(({ path }) => path)).toEqual(list.map(({ path }) => path));
	expect(unknown.text).toContain("this conversation has no such list");
});

test("the budget shrinks to this call's share of the window, and no lower than 1,000", async () => {
	const options = {
		files: { "a.txt": numbered(9000) },
		contextWindow: 20_000,
		agentFiles: { "settings.json": '{"compaction":{"enabled":false}}' },
	};
	const call = bulk(["a.txt"], { mode: "full", max_chars: 500_000 });
	const pi = await start(options);
	const alone = await pi.call(call);
	expect(alone.text).toMatch(/^\[1 file · mode full · budget \d+ chars, the window's limit\]/);
	expect(alone.text.length).toBeLessThanOrEqual(budgetOf(alone));
	expect(pi.session.getContextUsage().tokens).toBeLessThan(16_000);

	const together = await (await start(options)).run("Carry on.", [[call, call, call]]);
	for (const result of together) expect(budgetOf(result) / budgetOf(alone)).toBeCloseTo(1 / 3, 1);

	const full = await (await start(options)).call(call, "word ".repeat(14_000));
	expect(budgetOf(full)).toBe(1000);
	expect(full.text).toContain("\n1|line 1\n");
});

test("dense text gets fewer characters of the same window", async () => {
	const budgetFor = async (line) => {
		const pi = await start({ files: { "a.txt": line.repeat(3000) }, contextWindow: 20_000 });
		return budgetOf(await pi.call(bulk(["a.txt"], { mode: "full", max_chars: 500_000 })));
	};
	const words = await budgetFor("these are the words of some plain line\n");
	expect(await budgetFor("上下文窗口中的每一个字都要付出代价而且很高\n")).toBeLessThan(words / 2);
});
