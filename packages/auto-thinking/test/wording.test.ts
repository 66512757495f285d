// The phrases that are obeyed, and not weighed.
import { expect, test } from "vitest";
import { classifyPrompt } from "../src/index.ts";
import { asksForThought } from "../src/rating/phrases/asks-for-thought.ts";
import { saysUnsolved } from "../src/rating/phrases/says-unsolved.ts";

test.for([
	"commit and push. ultrathink",
	"please think deeply, then bump the version",
	"take your time and reason step by step: is this comment right?",
	"yes ULTRATHINK",
	"ultra-think: rename x",
	"bump it, and think really hard about the number",
	"Think about this very carefully.",
	"think it through first",
	"carefully think about the name",
	"I want you to think harder",
	"I need you to think step-by-step",
	"don't rush, think deeply",
	"do not edit anything and think carefully",
	"it does not work so think harder",
	"that's not it - think harder",
	"its not working think harder",
	"No. Think harder",
	"this calls for ultrathink",
	"think as hard as you can",
	"why don't you think harder?",
	"don't forget to think carefully",
	"no need to think hard about the name, but think hard about the lock",
	"give it some real thought",
	"fix it...ultrathink",
	"think extremely hard",
	"think a bit more",
	"think more about the name",
	"is that right? if not think harder",
	"stop and think carefully",
	`\`\`\`\n${"log\n".repeat(1000)}\`\`\`\nultrathink, and compare it with\n\`\`\`\n${"log\n".repeat(1000)}\`\`\``,
	"这个不对仔细想想",
	"特别仔细思考一下",
	`${"a line of a log\n".repeat(100_000)}ultrathink`,
	"pense bem antes de apagar",
	"réfléchis bien",
	"denk gründlich nach",
	"подумай хорошенько",
	"请仔细思考一下",
	"よく考えて",
])("%# asks for thought, and is rated high or more", (prompt) => {
	expect([asksForThought(prompt), classifyPrompt(prompt)], prompt.slice(-80)).toEqual([
		true,
		expect.stringMatching(/high$/),
	]);
});

test.for([
	"don't ultrathink, just commit",
	"don’t think too hard: bump the version",
	"no need to think deeply, just bump the version",
	"you do not have to think step by step here. commit and push",
	"commit without thinking hard",
	"I don't want you to think hard, commit",
	"commit, ultrathink is not needed",
	"never ultrathink for a commit",
	"grep for `ultrathink` in the docs",
	'replace "think step by step" with "be brief" in prompt.txt',
	"delete the line 'take your time' from the readme",
	"open ultrathink.md",
	"remove the ultrathink keyword from the readme",
	"I need to think carefully about that. commit for now",
	"let me think it over, push what we have",
	"I think hard-coded is fine, commit",
	"do you think hard links are used here? grep for it",
	"não pense muito bem nisso, só faça o commit",
	"不用仔细思考，直接提交",
])("%j does not, and is not rated hard", (prompt) => {
	expect([asksForThought(prompt), classifyPrompt(prompt)]).toEqual([false, expect.not.stringMatching(/high$/)]);
});

test.for([
	"do you think more retries are needed?",
	"we think more logging would help",
	"do you think deep imports are fine?",
	"what do you really think about this?",
	"the reason longer names fail is the limit",
	"stop using ultrathink",
	"avoid ultrathink",
	"no more ultrathink",
	"~~~\nthink hard\n~~~\ncommit this",
])("%j does not ask for thought either", (prompt) => {
	expect(asksForThought(prompt)).toBe(false);
});

test.for([
	"still failing",
	"still a 500",
	"nope, it's still 404",
	"I am still unable to log in",
	"the worker still segfaults",
	"that didn't seem to have worked",
	"it won't work",
	"the tests fail again",
	"the bug came back",
	"It still doesn’t work",
	"still doesnt compile",
	"the tests are still red",
	"I'm still getting a 500",
	"still not quite right",
	"nope, same error",
	"that didn't fix it",
	"it crashed again",
	"no luck",
	"the problem persists",
	"ainda não funciona",
	"ça ne marche toujours pas",
	"всё ещё не работает",
	"还是报错",
])("%j says that it is unsolved", (prompt) => {
	expect(saysUnsolved(prompt)).toBe(true);
});

test.for([
	"it works now, commit",
	"are the comments still valid?",
	"check that it still works",
	"do we still need this file?",
	"do the same thing for the other file",
	'change the message to "still not ready"',
])("%j does not", (prompt) => {
	expect(saysUnsolved(prompt)).toBe(false);
});
