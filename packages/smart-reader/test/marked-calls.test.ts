// Single calls that another package marks, to be folded or pinned.
import { contentText } from "@earendil-works/pi-ai";
import { savedIn } from "@pi-lean/core/cost/ledger";
import { printedCalls } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import {
	breaks,
	code,
	config,
	idle,
	keptWholeIn,
	nextRequest,
	open,
	READ_ALL,
	recordIn,
	say,
} from "./folding-setup.ts";
import { write } from "./setup.ts";

/** `mark("fold", 1, 2)` sends the event as pi-xray does, and returns its answer. */
async function openMarking(options) {
	let ask = null;
	const asker = (api) =>
		api.on("session_start", (_event, ctx) => {
			ask = (marks) => new Promise((respond) => api.events.emit("pi-lean/mark-calls/v1", { ctx, marks, respond }));
		});
	const pi = await open({ after: [asker], agentFiles: config({ foldEarly: false }), ...options });
	return { pi, mark: (mark, ...calls) => ask(calls.map((call) => ({ call, mark }))) };
}
const holds = (request, name) => JSON.stringify(request).includes(`BODY of ${name}3`);
const rolesIn = (request) => request.flatMap(({ role }) => (role === "system" ? [] : role));

test("a marked call alone is folded at the next request, and its note's call brings it back exactly", async () => {
	const { pi, mark } = await openMarking();
	const [, second] = await pi.run("Read.", READ_ALL.slice(0, 3));
	expect(await mark("fold", 2)).toEqual({ pinned: [], toFold: [2] });
	const request = await nextRequest(pi);
	expect([..."abc"].map((name) => holds(request, name))).toEqual([true, false, true]);
	const note = contentText(request.filter(({ role }) => role === "toolResult")[1].content);
	expect(note).toMatch(/^\[Folded by pi-smart-reader.*\]\n#2 read b\.ts 1-240: 1-40 b0, /);
	expect(pi.notices.at(-1).text).toMatch(/^smart-reader: folded 1 marked call \(~2,\d\d\d tokens\)/);
	await pi.restart("resume");
	await nextRequest(pi);
	expect([breaks(pi), await mark("none")]).toEqual([[4], { pinned: [], toFold: [] }]);
	expect(savedIn(pi.session.sessionManager).keptOut).toBeGreaterThan(2000);
	expect((await pi.call(write("b.ts", ""))).isError).toBe(true);
	expect((await pi.call(write("copy.ts", note))).text).toMatch(/^Not written: this holds/);
	expect((await pi.call(printedCalls(note)[0])).text).toContain(second.text);
});

test("long arguments go with their whole turn, and the user's and the model's turns still alternate", async () => {
	const { pi, mark } = await openMarking();
	const writes = [..."xyz"].map((name) => write(`${name}.ts`, code(name)));
	await pi.run("Write.", [[writes[0]], [writes[1], ...idle(1)[0]], [writes[2]]]);
	await mark("fold", 1, 2, 4);
	const request = await nextRequest(pi);
	expect([..."xyz"].map((name) => holds(request, name))).toEqual([false, true, false]);
	expect(rolesIn(request).join(" ")).toBe(
		"user assistant toolResult assistant toolResult toolResult assistant toolResult assistant user",
	);
	expect(recordIn(request)).toMatch(/\n#1 write x\.ts.*\n#4 write z\.ts/s);
	expect((await pi.call(["smart_recall", { id: "1-1" }])).text).toBe(contentText(request[3].content));
	expect(JSON.stringify(request.filter(({ role }) => role === "assistant"))).not.toContain("Folded by");
});

test("a singly folded call later joins the record, and unfold brings it back for good", async () => {
	const { pi, mark } = await openMarking();
	await pi.run("Work.", [...READ_ALL.slice(0, 2), [write("x.ts", code("x"))], ...idle(4)]);
	await mark("fold", 1, 3);
	await nextRequest(pi);
	await say(pi, "fold");
	const folded = await nextRequest(pi);
	expect(rolesIn(folded).slice(0, 2)).toEqual(["user", "assistant"]);
	expect(recordIn(folded)).toMatch(/\n#1 read a\.ts .*\n#2 read b\.ts .*#3 write x\.ts/s);
	await say(pi, "unfold");
	await nextRequest(pi);
	const unfolded = await nextRequest(pi);
	expect([..."abx"].map((name) => holds(unfolded, name))).toEqual([true, true, true]);
});

test("a pinned call stays whole through folds and a restart, unless the pin is taken away first", async () => {
	const { pi, mark } = await openMarking({ agentFiles: {} });
	await pi.run("Read.", READ_ALL.slice(0, 3));
	await mark("pin", 1, 2);
	expect(await mark("none", 2)).toEqual({ pinned: [1], toFold: [] });
	await pi.restart("resume");
	await pi.run("Work.", [...READ_ALL.slice(3), ...idle(40)]);
	const request = pi.requests.at(-1);
	expect([..."abc"].map((name) => keptWholeIn(request).includes(`BODY of ${name}3`))).toEqual([true, false, false]);
	await expect(mark("pin", 2)).rejects.toThrow("call #2 is folded already");
});

test("a mark that cannot be followed is refused with its cause, and marks nothing", async () => {
	const { pi, mark } = await openMarking({ tools: ["read"] });
	await pi.run("Read.", READ_ALL.slice(0, 1));
	await expect(mark("pin", 1, 7)).rejects.toThrow("there is no finished call #7");
	await expect(mark("fold", 1)).rejects.toThrow("smart_recall is not active");
	expect(await mark("none")).toEqual({ pinned: [], toFold: [] });
});
