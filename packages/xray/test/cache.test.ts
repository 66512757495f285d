// Why the cache missed, against a provider on loopback.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PATIENCE_MS, PRICES, REPO_ROOT, startPi } from "@pi-lean/tooling/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "./caching-server.ts";
import { say, start, toolsFile } from "./setup.ts";

const LONG_PROMPT = "Some words of mine. ".repeat(5000);
const HOUR_MS = 3_600_000;
const SMART_READER = join(REPO_ROOT, "packages/smart-reader");

const counting = (body) => `let count = 0; export default (pi) => { ${body} };`;

/** `culprit` is the source of an extension. xray is loaded before it, and so would not see its changes by itself. */
async function open({ culprit, agentFiles, packages = [], ...provider } = {}) {
	const server = await serve(provider);
	const pi = await startPi({
		packages: [...packages, join(REPO_ROOT, "packages/xray")],
		agentFiles: {
			"models.json": server.modelsFile,
			...(culprit && { "extensions/culprit.ts": culprit }),
			...agentFiles,
		},
	});
	const useServer = () => pi.session.setModel(pi.session.modelRuntime.getModel("loopback", "local"));
	await useServer();
	async function talk(prompts, script = []) {
		server.script = script;
		for (let count = 0; count < prompts; count++)
			await pi.session.prompt(server.requests.length === 0 ? LONG_PROMPT : "Go on.");
	}
	const entries = () => pi.session.sessionManager.getBranch();
	const records = () => entries().flatMap(({ customType, data }) => (customType === "pi-xray/cache-miss" ? data : []));
	const warnings = () => pi.notices.flatMap(({ level, text }) => (level === "warning" ? text : []));
	return { pi, server, talk, records, warnings, entries, useServer };
}

test("a conversation that only grows has no misses, records or warnings", async () => {
	const { pi, talk, records, warnings } = await open();
	expect(await say(pi, "cache")).toContain("nothing has been resent");
	await talk(4, [["bash", { command: "echo hi" }]]);
	expect([records(), warnings()]).toEqual([[], []]);
	expect(await say(pi, "cache")).toMatch(/Hit rate (99|100)%.* in 5 requests\.\nNo misses\./);
});

test.for([
	[
		"a message in front of the history",
		`pi.on("context", ({ messages }) => ({ messages: [{ role: "user", content: "Private " + ++count, timestamp: 0 }, ...messages] }));`,
		{ changed: "messages" },
		/culprit: message 1 of \d+ was rewritten\n +− Private 4\n +\+ Private 5/,
	],
	[
		"a message that is rewritten in place",
		`pi.on("context", ({ messages }) => { messages[0].content[0].text = "Private " + ++count + messages[0].content[0].text; });`,
		{ changed: "messages" },
		/− Private 4Some words/,
	],
	[
		"a section of the prompt",
		`pi.on("before_agent_start", (event) => { event.systemPromptOptions.sections.clock = "Private " + ++count; });`,
		{ changed: "prompt", name: "clock" },
		/culprit: the prompt's <clock> section changed\n.*Private 4.*\n.*Private 5/,
	],
	[
		"a prompt that is replaced",
		`pi.on("before_agent_start", ({ systemPrompt }) => ({ systemPrompt: systemPrompt + "\\nPrivate " + ++count }));`,
		{ changed: "prompt" },
		/culprit: the system prompt changed/,
	],
	[
		"the payload",
		`pi.on("before_provider_request", ({ payload }) => { payload.messages[0].content += "\\nPrivate " + ++count; });`,
		{ changed: "prompt" },
		/\+ .*Private 5/,
	],
	[
		"a tool's description",
		`pi.on("before_agent_start", () => { pi.registerTool({ name: "look", label: "look", description: "Private " + ++count, parameters: { type: "object" }, execute() {} }); });`,
		{ changed: "tools", name: "look" },
		/culprit: the tool look changed/,
	],
])("%s is traced to its extension, told once, and stored without its text", async ([, body, cause, shown]) => {
	const { pi, talk, records, warnings } = await open({ culprit: counting(body) });
	await talk(3);
	expect(warnings()).toEqual([]);
	await talk(2);
	expect(records()).toEqual(Array(4).fill({ version: 1, ...cause, owner: "culprit", cachedShare: 0.1 }));
	expect(warnings()).toEqual([
		expect.stringMatching(
			/missed on 3 of 4 requests, because culprit keeps changing .* cost \$0\.2\d of .* \$0\.4\d\. Look for/,
		),
	]);
	expect(await say(pi, "cache")).toMatch(shown);
	const xrayLines = readFileSync(pi.session.sessionFile, "utf8").match(/^.*pi-xray\/.*/gm);
	expect(xrayLines.join()).not.toMatch(/Private|Some words/);
});

test("an extension that repeats the latest message in front of the history is named", async () => {
	const culprit = counting(`pi.on("context", ({ messages }) => ({ messages: [messages.at(-1), ...messages] }));`);
	const { pi, talk, records } = await open({ culprit });
	await talk(1);
	await pi.session.prompt("Something else.");
	expect(records()).toMatchObject([{ changed: "messages", owner: "culprit" }]);
});

test("a provider that does not cache is named, with the price, and only once in a conversation", async () => {
	const { pi, talk, records, warnings, entries, useServer } = await open({ caches: false });
	await talk(4);
	expect(records().map(({ changed }) => changed)).toEqual(["nothing", "nothing", "nothing"]);
	const sent = entries().flatMap(({ message }) => message?.usage?.input ?? []);
	const extra = ((sent[0] + sent[1] + sent[2]) * (PRICES.input - PRICES.cacheRead)) / 1e6;
	expect(await say(pi, "cache")).toMatch(new RegExp(`Hit rate 0%.*\n3 misses cost \\$${extra.toFixed(2)} `));
	await pi.restart("resume");
	await useServer();
	await talk(5);
	expect(warnings()).toEqual([expect.stringMatching(/no change explains it.*Check that your provider or gateway/)]);
});

test("a model without a price for cached tokens has no misses", async () => {
	const { pi, talk, records } = await open({ caches: false, cost: { ...PRICES, cacheRead: 0, cacheWrite: 0 } });
	await talk(4);
	expect(records()).toEqual([]);
	expect(await say(pi, "cache")).toContain("The provider has reported no cache for this model.");
});

test("an extension's harmless note at the end is not blamed for the provider's misses", async () => {
	const culprit = counting(
		`pi.on("context", ({ messages }) => ({ messages: [...messages, { role: "user", content: "Note " + ++count, timestamp: 0 }] }));`,
	);
	const { talk, records } = await open({ caches: false, culprit });
	await talk(3);
	expect(records().map(({ changed }) => changed)).toEqual(["nothing", "nothing"]);
});

const writes = (count) =>
	Array.from({ length: count }, (_, n) => ["write", { path: `${n}.txt`, content: `row of notes ${n}\n`.repeat(800) }]);

test("a fold and a loaded tool are intended misses, which get no warning", async () => {
	const names = ["one", "two", "three"];
	const agentFiles = {
		"extensions/kit.ts": toolsFile(...names.map((name) => ({ name }))),
		"pi-xray/config.json": '{"deferredTools": {"one": true, "two": true, "three": true}}',
		"pi-smart-reader/config.json": '{"foldEarly": false}',
	};
	const { pi, talk, warnings } = await open({ packages: [SMART_READER], agentFiles });
	await talk(1, [...names.map((name) => ["load_tools", { names: [name] }]), ...writes(10)]);
	await pi.command("/smart-reader fold");
	await talk(1);
	expect((await say(pi, "cache")).match(/(?<=\d {2})[a-z].*\(intended\)/g)).toEqual([
		...names.map((name) => `the model loaded ${name} (intended)`),
		"pi-smart-reader folded or unfolded calls (intended)",
	]);
	expect(warnings()).toEqual([]);
});

function passHours(hours) {
	const now = Date.now;
	const spy = vi.spyOn(Date, "now").mockImplementation(() => now() + hours * HOUR_MS);
	onTestFinished(() => spy.mockRestore());
}

test("the footer notices by itself that the cache has expired", async () => {
	const pi = await start({ model: { cost: PRICES, promptCache: { short: 1 } }, settings: { cacheWarming: "off" } });
	await pi.run(LONG_PROMPT, ["Yes."]);
	await vi.waitFor(() => expect(pi.footer.get("pi-lean")).toContain("cache cold"), PATIENCE_MS);
});

test.for([
	["as it is", [], /^lean: cache cold: next prompt ~\$(\S+) \(\S+ tokens\)$/],
	["after the fold that is due", [SMART_READER], /^lean: cache cold: next prompt ~\$(\S+) \(\S+ tokens after a fold\)/],
])("the footer prices a prompt to a large cold cache %s", async ([, packages, shown]) => {
	const agentFiles = { "pi-smart-reader/config.json": "{}" };
	const { pi, server, talk, entries } = await open({ packages, agentFiles });
	await talk(1, writes(10));
	expect(pi.footer.get("pi-lean") ?? "").not.toContain("cold");
	passHours(2);
	server.caches = false;
	await pi.session.reload();
	await vi.waitFor(() => expect(pi.footer.get("pi-lean")).toMatch(shown), PATIENCE_MS);
	const announced = Number(shown.exec(pi.footer.get("pi-lean"))[1]);
	await talk(1);
	expect(pi.footer.get("pi-lean") ?? "").not.toContain("cold");
	const paid = entries().findLast(({ message }) => message?.usage).message.usage.cost.input;
	expect(Math.abs(announced / paid - 1)).toBeLessThan(0.15);
	expect(await say(pi, "cache")).toContain("a pause of 2 h");
});
