import { expect, test } from "vitest";
import { REPO_ROOT } from "../src/harness/vitest.ts";
import { expectSpellingsToWork } from "./spellings.ts";

test("our tools mean the same file as pi's, however its name is spelt", async () => {
	const { glob } = await expectSpellingsToWork(REPO_ROOT);
	// This pi takes these names as they are, so they need no `./` and no URL.
	expect(glob).toContain("[text of @types/global.js ");
	expect(glob).toContain("[text of 会議\u3000メモ.js ");
});
