// A skill's entry in the text of the system prompt.
import { formatSkillsForPrompt, type Skill } from "@earendil-works/pi-coding-agent";

export const SKILL_ENTRY = /^ {2}<skill>\n.*?(<location>.*?<\/location>)\n {2}<\/skill>\n/gms;
const SECTION_WITHOUT_ENTRIES = /\n\n<skills>\n[^<]*<available_skills>\n<\/available_skills>\n<\/skills>/;

/** What a skill adds to the prompt. Empty for a skill that only the user can invoke. */
export const skillEntry = (skill: Skill): string => formatSkillsForPrompt([skill]).match(SKILL_ENTRY)?.[0] ?? "";

/** The prompt as pi would have built it without these skills. */
export function withoutSkills(prompt: string, skills: readonly Skill[]): string {
	const entries = new Set(skills.map(skillEntry));
	return prompt.replace(SKILL_ENTRY, (entry) => (entries.has(entry) ? "" : entry)).replace(SECTION_WITHOUT_ENTRIES, "");
}
