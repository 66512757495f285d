// pnpm bench:xray: from Enter to the view on screen, in pi's TUI with a large set-up, beside pi's own /session.
import { join } from "node:path";
import { fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { createScratch, openTerminal, REPO_ROOT, type Scratch } from "../harness/index.ts";
import { resultFor } from "../harness/script.ts";
import { median, millisecondsOf } from "./timing.ts";

const SKILLS = 300;
const TOOLS = 500;
const MESSAGES = 5000;
const RUNS = 5;
const ESC = "\u001b[27u";

const words = (n: number, count: number) =>
	`Use this to convert, inspect or repair records of kind ${n}. `.repeat(count);

function writeResources({ write, agentDir }: Scratch): void {
	for (let n = 0; n < SKILLS; n++)
		write({
			[join(agentDir, `skills/s${n}/SKILL.md`)]: `---\nname: s${n}\ndescription: ${words(n, 5)}\n---\n${words(n, 60)}`,
		});
	const tools = Array.from({ length: TOOLS }, (_, n) => ({
		name: `tool${n}`,
		label: `tool${n}`,
		description: words(n, 5),
		promptSnippet: words(n, 1),
		parameters: { type: "object", properties: { query: { type: "string", description: words(n, 1) } } },
	}));
	const source = `export default (pi) => ${JSON.stringify(tools)}.forEach((tool) => pi.registerTool({ ...tool, execute() {} }));`;
	write({ [join(agentDir, "extensions/tools.js")]: source });
	write({ [join(agentDir, "settings.json")]: '{"compaction": {"enabled": false}, "quietStartup": true}' });
}

function writeSession({ cwd, home }: Scratch): string {
	const session = SessionManager.create(cwd, home);
	for (let n = 0; n < MESSAGES / 4; n++) {
		const call = fauxToolCall("read", { path: `src/f${n}.ts` });
		session.appendMessage({ role: "user", content: words(n, 2), timestamp: n });
		session.appendMessage(fauxAssistantMessage([call], { stopReason: "toolUse" }));
		session.appendMessage(resultFor(call, words(n, 40), n));
		session.appendMessage(fauxAssistantMessage(words(n, 4)));
	}
	return session.getSessionFile() ?? "";
}

async function measure(): Promise<number[]> {
	using scratch = createScratch();
	writeResources(scratch);
	const args = ["-e", join(REPO_ROOT, "packages/xray"), "--session", writeSession(scratch), "Hello."];
	await using terminal = openTerminal(scratch, args, { turns: ["Ready now."], rows: 50 });
	async function time(command: string, shown: string): Promise<number> {
		terminal.type(`${command} `);
		await terminal.waitFor(`\n${command} `);
		terminal.type("\r");
		return millisecondsOf(() => terminal.waitFor(shown));
	}
	async function openAndClose(): Promise<number> {
		const taken = await time("/xray", "? help");
		terminal.type(ESC);
		await terminal.waitFor("Ready now.");
		return taken;
	}
	await terminal.waitFor(/Ready now\.\s*\n─/);
	return [await openAndClose(), await openAndClose(), await time("/session", "Tokens")];
}

const runs: number[][] = [];
for (let run = 0; run < RUNS; run++) runs.push(await measure());
const names = ["/xray, first use", "/xray, again", "pi's /session"];
console.log(`${SKILLS} skills, ${TOOLS} tools, ${MESSAGES} messages. Median of ${RUNS} pi processes, in ms:`);
console.table(
	Object.fromEntries(names.map((name, at) => [name, Math.round(median(runs.map((times) => times[at] ?? 0)))])),
);
