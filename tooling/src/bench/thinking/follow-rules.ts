// One recorded conversation, put through pi-auto-thinking's own rules with the built-in classifier and default bounds.
// The model is taken to keep its cache through a change of level, so each rule fires wherever it could.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { addEntry, emptyConversation } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import {
	type Decision,
	decisions,
	stepDowns,
	stepUps,
} from "../../../../packages/auto-thinking/src/deciding/decisions.ts";
import { planDecision } from "../../../../packages/auto-thinking/src/deciding/plan-decision.ts";
import { planStep } from "../../../../packages/auto-thinking/src/deciding/plan-step.ts";
import type { Level } from "../../../../packages/auto-thinking/src/levels.ts";
import { rateLocally, withoutSkillTags } from "../../../../packages/auto-thinking/src/rating/rate-locally.ts";
import { isRisky } from "../../../../packages/auto-thinking/src/work-kinds.ts";

export const ALLOWED: Level[] = ["low", "medium", "high", "xhigh"];

export const RULES = [
	"risky",
	"fault",
	"starts lower",
	"approval",
	"asked",
	"unsolved",
	"step up",
	"step down",
] as const;
type Rule = (typeof RULES)[number];

/** Where a rule applied. */
export interface Place {
	rule: Rule;
	entryId: string;
	levelBefore: Level;
	level: Level;
	text: string;
}

/** A prompt and the replies up to the next one. */
export interface Run {
	/** The level at which the run starts. */
	level: Level;
	levelsOfReplies: Level[];
	outputTokens: number;
}

function rulesIn({ kind, startsLower, approved, reason }: Decision): Rule[] {
	const applies = {
		risky: isRisky(kind),
		fault: kind === "fault",
		"starts lower": startsLower,
		approval: approved !== undefined,
		asked: reason === "asked",
		unsolved: reason === "unsolved",
		"step up": false,
		"step down": false,
	};
	return RULES.filter((rule) => applies[rule]);
}

export function followRules(branch: SessionEntry[]): { places: Place[]; runs: Run[] } {
	const conversation = emptyConversation();
	const places: Place[] = [];
	const runs: Run[] = [];
	let level: Level = "medium";

	/** The rules read their earlier decisions from the session. */
	function store({ name }: { name: string }, data: unknown): void {
		const id = `${name} ${conversation.entries.length}`;
		addEntry(conversation, { type: "custom", customType: name, data, id, parentId: null, timestamp: "" });
	}

	function onPrompt(prompt: string, entryId: string): void {
		const lastReply = conversation.replies.at(-1)?.message;
		const decision = planDecision(
			{ ...rateLocally(prompt, conversation), ms: 0 },
			{
				current: level,
				allowed: ALLOWED,
				isChangeCostly: false,
				sharesRequest: false,
				earlier: [],
				canStepUp: true,
				levelOfLastReply: lastReply && level,
			},
		);
		const words = decision.approved
			? `${prompt.slice(0, 80)} ← …${textOf(lastReply?.content ?? []).slice(-240)}`
			: prompt;
		for (const rule of rulesIn(decision))
			places.push({ rule, entryId, levelBefore: level, level: decision.level, text: `(${decision.kind}) ${words}` });
		store(decisions, decision);
		level = decision.level;
		runs.push({ level, levelsOfReplies: [], outputTokens: 0 });
	}

	function beforeReply(entryId: string): void {
		const step = planStep(conversation, level, ALLOWED);
		if (!step) return;
		const levelBefore = level;
		if ("up" in step) {
			const { attempt, failures, failedFixes } = step.up;
			level = step.up.level;
			store(stepUps, step.up);
			places.push({
				rule: "step up",
				entryId,
				levelBefore,
				level,
				text: `${failures} failures, ${failedFixes} after a fix: ${attempt}`,
			});
		} else {
			level = step.downTo;
			store(stepDowns, { version: 1, level });
			places.push({ rule: "step down", entryId, levelBefore, level, text: "" });
		}
	}

	for (const entry of branch) {
		const message = entry.type === "message" ? entry.message : undefined;
		if (message?.role === "user") onPrompt(withoutSkillTags(textOf(message.content)), entry.id);
		const run = runs.at(-1);
		if (message?.role === "assistant" && run) {
			if (run.levelsOfReplies.length > 0) beforeReply(entry.id);
			run.levelsOfReplies.push(level);
			run.outputTokens += message.usage?.output ?? 0;
		}
		addEntry(conversation, entry);
	}
	return { places, runs };
}
