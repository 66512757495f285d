// What a project wants, in words for the user. The values come from the project, so they are quoted and made printable.
import { cutText, fieldsOf, printable } from "../text/index.ts";
import type { Wish } from "./answers.ts";
import type { ConfigSpec, LoadedConfig } from "./config.ts";

const MAX_VALUE_CHARS = 200;

export const commandOf = ({ packageName }: { packageName: string }): string => packageName.replace(/^pi-/, "");

const quote = (value: unknown): string => cutText(printable(JSON.stringify(value)), MAX_VALUE_CHARS);

export function describeWish<Config>(spec: ConfigSpec<Config>, userConfig: Config, { key, value }: Wish): string {
	const explanation = spec.explanations?.[key];
	const usersValue = fieldsOf(userConfig)[key];
	const isPartOfListOrTable = typeof value === "object" && value !== null;
	const comparison = isPartOfListOrTable ? "" : ` (yours is ${quote(usersValue)})`;
	return `"${key}": ${quote(value)}${explanation ? `, which ${explanation}` : ""}${comparison}`;
}

/** For a status: a line for each wish, with the user's answer. */
export function describeAnswers<Config>(
	spec: ConfigSpec<Config>,
	{ wishes, userConfig }: LoadedConfig<Config>,
): string[] {
	const answerTo = ({ isAllowed }: Wish) => (isAllowed ? "allowed" : isAllowed === false ? "refused" : "not answered");
	const lines = wishes.map((wish) => `This project wants ${describeWish(spec, userConfig, wish)}: ${answerTo(wish)}`);
	return lines.length > 0 ? [...lines, `To change an answer, use /${commandOf(spec)} project.`] : [];
}
