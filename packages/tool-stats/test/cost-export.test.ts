// The bill's filters, groups and formats, in pi and from a shell.
import { execFile, execFileSync } from "node:child_process";
import { mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { createScratch, openTerminal, REPO_ROOT, usageOf } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { byName, costIn, MINUTE, pathOf, save, session } from "./cost-setup.ts";
import { BUILT, jsonLines, start } from "./setup.ts";

const spent = (id, dollars, { prompt = "SECRET plans", ...options } = {}) =>
	session(id, options)
		.say(prompt)
		.reply({ usage: usageOf({ output: dollars * 50_000 }) });
const say = async (pi, args) => (await pi.command(`/tool-stats ${args}`)).at(-1).text;
const inShell = ({ cwd, env }, ...args) =>
	promisify(execFile)(process.execPath, [join(dirname(BUILT), "cli.js"), "cost", ...args], {
		cwd,
		env: { ...process.env, ...env },
	}).then(({ stdout }) => stdout);
async function exported(pi, format, args = "") {
	await say(pi, `cost ${args} --output bill.${format}`);
	return pi.read(`bill.${format}`);
}
const jsonOf = async (pi, args) => JSON.parse(await exported(pi, "json", args));
const unfolded = () =>
	session("long")
		.say()
		.call("bash", 50_000)
		.times(20, (made) => made.reply());

test("a period, a project and a model choose the payments, of the period before too", async () => {
	const pi = await start();
	const here = { cwd: pi.cwd, daysAgo: 0 };
	save(
		pi,
		spent("a", 1, here),
		spent("b", 2, { daysAgo: 0, model: "Small" }),
		spent("c", 4),
		spent("d", 8, { daysAgo: 70 }),
	);
	const totals = async (args) => jsonOf(pi, args).then(({ total, previous }) => [total, previous?.cost]);
	expect(await totals("today")).toEqual([3, 4]);
	expect(await totals("today --project")).toEqual([1, 0]);
	expect(await totals("--project SHOP --model small")).toEqual([2, 0]);
	expect(await totals("--until yesterday")).toEqual([12, undefined]);
	expect(await say(pi, "today")).toMatch(
		/^tool-stats cost · today\n\nTotal: \$3\.00.*\n25% less than the day before \(\$4\.00\)/,
	);
	expect(await say(pi, "cost --model none")).toContain("no request in this period for that project or model");
	for (const unit of ["day", "week", "month"]) {
		const { groups, groupedBy } = await jsonOf(pi, `90 --by ${unit}`);
		expect([groupedBy, groups[0].cost, groups.reduce((total, { cost }) => total + cost, 0)]).toEqual([unit, 8, 15]);
		if (unit === "week") expect(groups.map(({ name }) => new Date(name).getUTCDay())).toEqual(groups.map(() => 1));
	}
	expect(JSON.parse(await inShell(pi, "yesterday", "--format", "json")).total).toBe(4);
});

test("shared formats leave prompts and sessions' names out unless asked", async () => {
	const pi = await start();
	save(pi, spent("a", 1), spent("b", 2).add({ type: "session_info", name: "SECRET name" }));
	for (const format of ["html", "md", "csv", "json"]) {
		expect(await exported(pi, format)).not.toContain("SECRET");
		expect(await exported(pi, format, "--prompts")).toContain("SECRET plans");
	}
	expect(await inShell(pi, "--format", "html")).toMatch(/^<!doctype html>(?!.*SECRET).*<\/html>\n$/s);
	expect(await inShell(pi, "--json")).toContain("SECRET plans");
	expect(await exported(pi, "html", "--json --format html")).not.toContain("SECRET");
});

test("shared formats name a broken settings file without quoting it", async () => {
	const pi = await start();
	pi.write({ [join(pi.agentDir, "settings.json")]: '{"a": SECRET}', ".pi/settings.json": '{"a": SECRET}' });
	for (const format of ["html", "md", "json"]) {
		const report = await exported(pi, format);
		expect(report).toContain("settings.json is not valid JSON");
		expect(report).not.toContain("SECRET");
	}
});

test("users' text stays text in a page, in Markdown and in a spreadsheet", async () => {
	const pi = await start();
	const markup = '"><script>x</script><img src=x>';
	const formula = spent("b", 2, { cwd: "=1+1", provider: "@SUM(1)", prompt: "a|b `c` [d](e) 日本" });
	save(
		pi,
		spent("a", 1, { cwd: `/${markup}`, model: markup, prompt: markup })
			.call(markup, 900)
			.reply(),
		formula,
	);
	const page = await exported(pi, "html", "--prompts");
	expect(page).toContain("&quot;&gt;&lt;script&gt;x");
	expect(page).not.toMatch(/<script|<img|<link|href=|url\(|https?:/);
	expect(page).toMatch(/By day<\/h2>\n<svg.*By cause.*<svg.*By project.*<svg.*By model.*<svg/s);
	expect(await exported(pi, "md", "--prompts")).toContain("a\\|b `c` [d](e) 日本 `` |");
	const sheet = await exported(pi, "csv", "--prompts");
	expect(sheet).toContain("\nproject,'=1+1,,2,2,0,100000,1\n");
	expect(sheet).toMatch(/^\uFEFFsection,.*\nmodel,'@SUM/s);
	expect(sheet).not.toMatch(/,"?[=+@-]/);
});

test("a file is named after its dates, and only an earlier report is overwritten", async () => {
	const pi = await start({ files: { "README.md": "Mine." } });
	expect(await say(pi, "cost today --format html")).toMatch(/wrote .*pi-cost-[\d-]{10}\.html, without prompts/);
	expect(await say(pi, "cost --output README.md")).toContain("is not an earlier report");
	await expect(inShell(pi, "--output", "README.md")).rejects.toMatchObject({ code: 1 });
	expect([pi.read("README.md"), readdirSync(pi.cwd).length]).toEqual(["Mine.", 2]);
});

test("a worktree and a subfolder stand under their repository, also once the worktree is gone", async () => {
	const scratch = createScratch({ "shop/src/a.txt": "" });
	const shop = join(scratch.cwd, "shop");
	const git = (...args) =>
		execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@a.invalid", ...args], { cwd: shop });
	git("init", "-q");
	git("commit", "-q", "--allow-empty", "-m", "Start");
	git("worktree", "add", "-q", "../fix");
	mkdirSync(join(scratch.cwd, "other"));
	const folders = ["shop", "fix", "shop/src", "other"];
	save(scratch, ...folders.map((folder, at) => spent(`${at}`, 2 ** at, { cwd: join(scratch.cwd, folder) })));
	const expected = { [shop]: 7, [join(scratch.cwd, "other")]: 8 };
	expect(byName((await costIn(scratch)).projects)).toEqual(expected);
	git("worktree", "remove", "../fix");
	expect(byName((await costIn(scratch)).projects)).toEqual(expected);
});

test("sub-agents stand under the conversation that started them, and in its project", async () => {
	const pi = await start();
	const beside = { sessionFile: pathOf(pi, "beside"), usage: usageOf({ output: 200_000 }) };
	const result = { role: "toolResult", toolName: "subagent", content: [], usage: beside.usage, details: beside };
	const parent = spent("parent", 1, { prompt: "Delegate" }).add({ type: "message", message: result });
	save(pi, parent, spent("beside", 4, { prompt: "Review" }), spent("alone", 5, { prompt: "Alone" }));
	const child = spent("child", 2, { prompt: "Search", cwd: "/tmp/run-0" });
	pi.write({ [pathOf(pi, "parent/run/run-0/session")]: jsonLines(child.entries) });
	const text = await say(pi, "cost");
	expect(text).toMatch(/Total: \$12\.00.* 2 sessions, 2 sub-agents\n/);
	expect(text).toMatch(
		/\$7\.00.*Delegate\n +\$4\.00.* sub-agent: Review\n +\$2\.00.* sub-agent: Search\n +\$5\.00.*Alone/,
	);
	const { sessions, projects } = await jsonOf(pi, "");
	expect(sessions.map(({ id, parent }) => [id, parent])).toEqual([
		["parent", undefined],
		["beside", "parent"],
		["child", "parent"],
		["alone", undefined],
	]);
	expect(byName(projects)).toEqual({ "/code/shop": 12 });
});

test("the advice's command runs as printed, or the advice says how to install it", async () => {
	const alone = await start();
	save(alone, unfolded());
	const [{ firstStep }] = (await jsonOf(alone, "")).advice;
	expect(firstStep).toBe("install pi-smart-reader, in a clone of pi-lean: npm run add smart-reader");
	expect(await inShell(alone)).toContain("run add smart-reader");
	const smartReader = join(REPO_ROOT, "packages/smart-reader");
	alone.write({ [join(alone.agentDir, "settings.json")]: JSON.stringify({ packages: [{ source: smartReader }] }) });
	expect(await inShell(alone)).not.toContain("run add");

	const pi = await start({ packages: [smartReader] });
	save(pi, unfolded());
	const text = await say(pi, "");
	expect(text).toMatch(
		/^tool-stats.*\n\nSpending · last 30 days · \$.*\n.*not folded\n +→ .*: \/smart-reader what-if\n/,
	);
	expect((await pi.command(/→ .*: (\/.*)/.exec(text)[1])).at(-1)).toMatchObject({ level: "info" });
	expect(pi.requests).toEqual([]);
});

test("at 80 by 24, the first screen has the total, the largest causes and the best advice", async () => {
	const scratch = createScratch();
	const paused = unfolded().times(3, (made) => made.wait(90 * MINUTE).reply({ isMiss: true }));
	const others = ["openai-codex", "github-copilot"].map((provider) => spent(provider, 0.5, { provider }));
	save(
		scratch,
		paused,
		...others,
		session("free", { prices: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 } }).reply(),
	);
	scratch.write({
		[pathOf(scratch, "damaged")]: "{}",
		[join(scratch.agentDir, "extensions/stats.ts")]: `export { default } from ${JSON.stringify(BUILT)};`,
	});
	const { press, waitFor } = openTerminal(scratch, ["Hello."], { turns: ["Hi."], cols: 80, rows: 24 });
	await waitFor("Hi.");
	expect(await press("/tool-stats cost\r", "Total")).toMatch(
		/Total: \$.*was charged.*Largest causes.*Advice.*: \/new/s,
	);
});
