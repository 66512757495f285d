import { viewsIn } from "@pi-lean/core/session";
import { fieldsOf } from "@pi-lean/core/text";
import { type Call, type Pi, printedCalls } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";
import { heading, showCall, showCommand, showSaving } from "./show.ts";

export async function smartReaderStep(pi: Pi, file: string): Promise<void> {
	heading("pi-smart-reader");
	const whole = countTokens(pi.read(file));
	const smartRead = (path: string, options: Call[1]): Call => ["smart_read", { path, options }];
	let outline = await showCall(pi, "A whole read of a long code file becomes its outline.", ["read", { path: file }]);
	if (viewsIn(outline.details).length === 0) {
		console.log("This read was left as it is: the file is short, is not supported code, or would not shrink by half.");
		outline = await showCall(pi, "The model can ask for an outline itself.", smartRead(file, { mode: "skeleton" }));
		if (outline.isError) return;
	}
	showSaving("the whole file", whole, outline.text);

	const [bodyCall] = printedCalls(outline.text.slice(outline.text.lastIndexOf("[body: ")));
	if (bodyCall) {
		const body = await showCall(pi, "One symbol's exact source, by the call that the outline prints.", bodyCall);
		showSaving("the whole file (outline and symbol together)", whole, outline.text + body.text);
		const options = fieldsOf(bodyCall[1].options);
		const query = String(options.symbol);
		await showCall(pi, "A map finds code by words or names.", smartRead(".", { mode: "map", query }));
		await showCall(pi, "What depends on that symbol.", smartRead(file, { ...options, mode: "impact" }));
	}
	const write: Call = ["write", { path: file, content: "" }];
	if (outline.tool === "read") await showCall(pi, "A write over code that the model has not seen is refused.", write);
	await showCommand(pi, "/smart-reader status");
}
