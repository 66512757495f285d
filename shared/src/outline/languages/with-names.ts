import type { Rule } from "./language.ts";

/** The same rules, with each declared name passed through `plain`, for a language in which a name can be quoted. */
export function withNames(plain: (name: string) => string, rules: Record<string, Rule>): Record<string, Rule> {
	const renaming =
		(rule: Rule): Rule =>
		(node) => {
			const role = rule(node);
			return role?.role === "declaration" ? { ...role, names: role.names.map(plain) } : role;
		};
	return Object.fromEntries(Object.entries(rules).map(([type, rule]) => [type, renaming(rule)]));
}
