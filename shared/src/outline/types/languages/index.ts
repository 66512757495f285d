import type { TypeSyntax } from "../syntax.ts";
import { csharp } from "./csharp.ts";
import { go } from "./go.ts";
import { java } from "./java.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";
import { typescript } from "./typescript.ts";

/** By the language's id. */
export const TYPE_SYNTAX: Record<string, TypeSyntax> = {
	typescript,
	tsx: typescript,
	javascript: typescript,
	vue: typescript,
	svelte: typescript,
	python,
	go,
	rust,
	java,
	csharp,
};
