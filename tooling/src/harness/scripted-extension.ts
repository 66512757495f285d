// Gives a pi process the scripted model. The script and the log of requests are files in its agent folder.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type ExtensionAPI, getAgentDir } from "@earendil-works/pi-coding-agent";
import { createScriptedModel, repliesFor } from "./script.ts";

export default function scriptedModel(pi: ExtensionAPI): void {
	const model = createScriptedModel(200_000);
	model.getModel().reasoning = true;
	const turns = JSON.parse(readFileSync(join(getAgentDir(), "script.json"), "utf8"));
	const log = join(getAgentDir(), "requests.jsonl");
	const replies = repliesFor(turns, (messages) => appendFileSync(log, `${JSON.stringify(messages)}\n`));
	// After a reload, the script goes on from where it was.
	model.setResponses(replies.slice(readFileSync(log, "utf8").split("\n").length - 1));
	pi.registerProvider(model.provider);
}
