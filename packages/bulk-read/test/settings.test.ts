import { afterEach, expect, test, vi } from "vitest";
import { bulk, functions, start } from "./setup.ts";

afterEach(() => vi.unstubAllEnvs());

const files = { "a.ts": functions(2) };

test("BULK_READ_MAX_CHARS is the default budget, and BULK_READ_PER_FILE the size above which auto outlines", async () => {
	vi.stubEnv("BULK_READ_MAX_CHARS", "5000");
	vi.stubEnv("BULK_READ_PER_FILE", "500");
	const pi = await start({ files });
	expect((await pi.call(bulk(["a.ts"]))).text).toMatch(/^\[1 file · mode auto · budget 5000 chars\]\n\[outline of/);
	expect((await pi.call(bulk(["a.ts"], { max_chars: 9000 }))).text).toContain("budget 9000 chars");
	expect(pi.notices).toEqual([]);
});

const CONFIG_FILE = "pi-bulk-read/config.json";

test.for([
	["the user's file", {}, undefined, 5000],
	["a project that lowers it", { maxChars: 3000 }, undefined, 3000],
	["the user's file, if a project would raise it", { maxChars: 9000 }, undefined, 5000],
	["the variable, over both files", { maxChars: 3000 }, "7000", 7000],
])("the default budget comes from %s", async ([, project, variable, budget]) => {
	vi.stubEnv("BULK_READ_MAX_CHARS", variable);
	const pi = await start({
		files: { ...files, [`.pi/${CONFIG_FILE}`]: JSON.stringify(project) },
		agentFiles: { [CONFIG_FILE]: '\uFEFF{"maxChars": 5000}' },
		projectTrusted: true,
	});
	expect((await pi.call(bulk(["a.ts"]))).text).toContain(`budget ${budget} chars`);
	expect(JSON.stringify(pi.requests[0])).toContain(`Default ${budget};`);
	expect((await pi.command("/bulk-read"))[0].text).toMatch(
		`used 1 time in this conversation\nBudget: ${budget / 1000},000`,
	);
});

test.for(["agentFiles", "files"])("a config among the %s can turn the package off", async (where) => {
	const path = where === "files" ? `.pi/${CONFIG_FILE}` : CONFIG_FILE;
	const pi = await start({ [where]: { [path]: '{"enabled": false}' }, projectTrusted: true });
	await pi.run("Hello.", ["Hello."]);
	expect(JSON.stringify(pi.requests)).not.toMatch(/bulk_read|in order/);
});

test("BULK_READ_OFF=1 leaves the tool out of the request", async () => {
	vi.stubEnv("BULK_READ_OFF", "1");
	const pi = await start();
	await pi.run("Hello.", ["Hello."]);
	expect(JSON.stringify(pi.requests)).toContain('"name":"read"');
	expect(JSON.stringify(pi.requests)).not.toContain("bulk_read");
});

test.for([
	["BULK_READ_MAX_CHARS", "24k"],
	["BULK_READ_MAX_CHARS", "10"],
	["BULK_READ_PER_FILE", "-1"],
	["BULK_READ_OFF", "maybe"],
])("%s=%s is reported, and the default used", async ([name, value]) => {
	vi.stubEnv(name, value);
	const pi = await start({ files });
	expect((await pi.call(bulk(["a.ts"]))).text).toMatch(/^\[1 file · mode auto · budget 24000 chars\]\n\[text of/);
	expect(pi.notices).toEqual([{ level: "warning", text: expect.stringMatching(`${name} must be .*not "${value}"`) }]);
});
