import type { Language } from "./language.ts";
import { python } from "./python.ts";

/** Its text is JSON. `outline/notebooks/` finds the cells, and has their code parsed as Python. */
export const notebook: Language = {
	...python,
	id: "notebook",
	name: "Jupyter",
	extensions: [".ipynb"],
	interpreters: undefined,
	grammarName: "python",
	references: { ...python.references, byWords: { word: /[\p{L}\p{N}_]+/gu, kinds: ["type", "function", "variable"] } },
};
