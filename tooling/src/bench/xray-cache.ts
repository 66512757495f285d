// pnpm bench:xray-cache: what pi-xray's hooks add to each request of a long conversation, when the cache hits and misses.
import { join } from "node:path";
import { type FauxResponseFactory, fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { conversationOf, missRecords } from "@pi-lean/core/session";
import { REPO_ROOT, startPi, type Turn } from "../harness/index.ts";
import { PRICES } from "../harness/priced.ts";
import { anthropicPayload } from "../replay/blocks.ts";
import { MODELS } from "../replay/providers.ts";
import { timeHooks } from "./time-hooks.ts";
import { median } from "./timing.ts";

const TURNS = 500;
const WARM_UP_REQUESTS = 10;
const TIMED_REQUESTS = 40;
const READ = { path: "notes.txt" };
const CASES = ["a hit", "a miss after a message was put in front", "a miss with no change"] as const;

let currentCase: (typeof CASES)[number] = "a hit";

/** Causes the case's misses. Its hooks are timed with xray's, since xray observes a hook from inside its extension. */
function causeMisses(pi: ExtensionAPI): void {
	let count = 0;
	pi.on("context", ({ messages }) =>
		currentCase === "a miss after a message was put in front"
			? { messages: [{ role: "user", content: `Note ${count++}.`, timestamp: 0 }, ...messages] }
			: undefined,
	);
}

using pi = await startPi({
	packages: [join(REPO_ROOT, "packages/xray")],
	extensions: [causeMisses],
	files: { [READ.path]: "A line of the notes, of an ordinary length.\n".repeat(50) },
	model: { ...MODELS.marked, cost: PRICES },
});
await pi.run("Read on.", Array<Turn>(TURNS).fill([["read", READ]]));
const spent = timeHooks(pi);
const countRecords = () => missRecords.allIn(conversationOf(pi.session.sessionManager)).length;
const rows: Record<string, object> = {};
for (currentCase of CASES) {
	const spentAtRequests: number[] = [];
	const reply: FauxResponseFactory = async (context, options, _state, model) => {
		spentAtRequests.push(spent());
		await anthropicPayload(model, context, options);
		if (options && currentCase === "a miss with no change") options.cacheRetention = "none";
		return fauxAssistantMessage([fauxToolCall("read", READ)], { stopReason: "toolUse" });
	};
	const recordsBefore = countRecords();
	pi.model.setResponses([...Array(WARM_UP_REQUESTS + TIMED_REQUESTS).fill(reply), fauxAssistantMessage("Done.")]);
	await pi.session.prompt("Read on.");
	const times = spentAtRequests
		.slice(WARM_UP_REQUESTS)
		.map((total, index) => total - (spentAtRequests[WARM_UP_REQUESTS + index - 1] ?? 0));
	rows[currentCase] = {
		"median ms": Number(median(times).toFixed(2)),
		"misses recorded": countRecords() - recordsBefore,
	};
}
console.log(`In pi-xray's hooks, for each request from turn ${TURNS} on:`);
console.table(rows);
