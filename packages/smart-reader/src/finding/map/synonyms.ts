// Words that programmers use for one another in names, so that "compute the cost" finds `calculateCost`.
import { termsIn } from "../facts/words.ts";

const GROUPS = [
	"calculate compute calc",
	"create build construct",
	"delete remove erase",
	"find search lookup locate",
	"validate verify check",
	"run execute exec",
	"save store persist",
	"start launch begin",
	"abort cancel",
	"initialize initialise init",
	"argument arg",
	"parameter param",
	"configuration config cfg",
	"directory folder dir",
	"message msg",
	"command cmd",
	"context ctx",
	"database db",
	"environment env",
	"authentication auth",
	"repository repo",
	"error err",
].map(termsIn);

export const synonymsOf = (term: string): string[] =>
	GROUPS.find((group) => group.includes(term))?.filter((other) => other !== term) ?? [];
