// HTML from templates in which every value is escaped, unless it is itself the result of a template.
import { htmlEscape } from "escape-goat";

export interface Markup {
	markup: string;
}

type Value = Markup | string | number | false | undefined | Value[];

function render(value: Value): string {
	if (Array.isArray(value)) return value.map(render).join("");
	if (value === false || value === undefined) return "";
	return typeof value === "object" ? value.markup : htmlEscape(`${value}`);
}

export const html = (strings: TemplateStringsArray, ...values: Value[]): Markup => ({
	markup: strings.map((text, at) => text + render(values[at])).join(""),
});
