// pnpm bench:budget: what checking the caps adds to a request, in the real pi, after a busy month.
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { REPO_ROOT, startPi } from "../harness/index.ts";
import { paidReply, usageOf } from "../harness/payments.ts";
import { PRICES } from "../harness/priced.ts";
import { median, millisecondsOf } from "./timing.ts";

const PAYMENTS = 30_000;
const PER_CONVERSATION = 50;
const REQUESTS = 300;
const JOURNAL = `pi-tool-stats/spending/${new Date().toISOString().slice(0, "2026-12".length)}.jsonl`;

function paymentLine(number: number): string {
	const conversation = `conversation ${Math.floor(number / PER_CONVERSATION)}`;
	const payment = { key: `${number}`, time: Date.now(), dollars: 0.01, billing: "charged", model: "acme/large" };
	return `${JSON.stringify({ version: 1, type: "payment", ...payment, project: "/code/shop", conversation })}\n`;
}

async function measure(packages: string[], budget: object): Promise<object> {
	const agentFiles = {
		"pi-tool-stats/config.json": JSON.stringify({ budget }),
		[JOURNAL]: Array.from({ length: PAYMENTS }, (_, number) => paymentLine(number)).join(""),
	};
	using pi = await startPi({ packages, agentFiles, model: { cost: PRICES } });
	const { extensionRunner, sessionManager } = pi.session;
	const times: number[] = [];
	for (let request = 0; request < REQUESTS; request++) {
		// Before each request, this pi and another one have both paid for a reply.
		sessionManager.appendMessage(paidReply(usageOf({ output: 100 })));
		appendFileSync(join(pi.agentDir, JOURNAL), paymentLine(PAYMENTS + request));
		const time = await millisecondsOf(async () => {
			await extensionRunner.emit({ type: "turn_start", turnIndex: request, timestamp: Date.now() });
			await extensionRunner.emitContext([]);
		});
		times.push(time);
	}
	const footer = pi.footer.get("pi-lean");
	if (pi.notices.length > 0) throw new Error(`The checks did not run as usual: ${pi.notices[0]?.text}`);
	const [first = 0, ...later] = times;
	const slow = later.toSorted((a, b) => a - b)[Math.floor(0.9 * later.length)] ?? 0;
	return { "first, ms": first.toFixed(1), "median, ms": median(later).toFixed(2), "90%, ms": slow.toFixed(2), footer };
}

const PACKAGES = [join(REPO_ROOT, "packages/tool-stats")];
console.table({
	"without the package": await measure([], {}),
	"no cap": await measure(PACKAGES, {}),
	"four caps": await measure(PACKAGES, { session: 1000, day: 1000, week: 1000, month: 1000 }),
});
