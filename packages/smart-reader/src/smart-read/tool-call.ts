// smart_read is the one place where reading and finding meet: a symbol is found by one, and shown by the other.
import { recordViews } from "@pi-lean/core/files";
import type { Finding } from "../finding/index.ts";
import type { Reading } from "../reading/index.ts";
import type { Answer, Call } from "../replies/call.ts";
import type { Target } from "../replies/printed-calls.ts";
import type { Options } from "../request.ts";

export interface ToolCall extends Call {
	reading: Reading;
	finding: Finding;
}

/** A symbol's impact, followed by the outlines of its main users if they were asked for. */
export async function impactWithOutlines(
	file: string,
	target: Target,
	options: Options,
	call: ToolCall,
): Promise<Answer | undefined> {
	const impact = await call.finding.impact(file, target, options, call);
	if (!impact) return undefined;
	const answers: Answer[] = [impact];
	for (const user of options.outlines && (options.page ?? 1) === 1 ? impact.mostAffected : []) {
		const outline = await call.reading.shortOutline(user, call);
		if (outline) answers.push(outline);
	}
	return {
		text: answers.map(({ text }) => text).join("\n"),
		details: { ...impact.details, ...recordViews(answers.flatMap(({ details }) => details.piLean.views)) },
	};
}
