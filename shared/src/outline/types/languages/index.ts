import { familyOfLanguage } from "../../languages/family.ts";
import type { Language } from "../../languages/language.ts";
import { expandKeys } from "../../languages/nodes.ts";
import type { TypeSyntax } from "../syntax.ts";
import { csharp } from "./csharp.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";
import { typescript } from "./typescript.ts";

const BY_FAMILY: Record<string, TypeSyntax> = { javascript: typescript, python, go, rust, java, csharp };

/** The language's table, ready for look-ups by a single node type. */
export function typeSyntaxOf({ id, name }: Language): TypeSyntax {
	const syntax = BY_FAMILY[familyOfLanguage(id)];
	if (!syntax) throw new Error(`the types of ${name} are not read`);
	return {
		...syntax,
		terms: expandKeys(syntax.terms),
		types: expandKeys(syntax.types),
		functions: expandKeys(syntax.functions),
		variables: expandKeys(syntax.variables),
		patterns: expandKeys(syntax.patterns),
		expectedBy: expandKeys(syntax.expectedBy),
	};
}
