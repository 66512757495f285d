import { expect, test } from "vitest";
import { findSymbol, qualifiedName, relatedSymbols, sourceOf } from "../../src/outline/index.ts";
import { outlineOf } from "./outline-of.ts";

const LAST = "CREATE TABLE last (id int)";

test.for([
	[
		"MySQL",
		"# It's a dump\nCREATE TABLE `a b` (`id` int, `key` text DEFAULT 'it\\'s;', KEY `k` (`id`)) ENGINE=InnoDB;\nDELIMITER $$\nCREATE DEFINER=`r`@`h` PROCEDURE p(IN n INT)\nBEGIN\n  IF n THEN SELECT 1; END IF;\nEND$$\nDELIMITER ;",
		["2 CREATE TABLE `a b` (id, key)", "4-7 CREATE DEFINER=`r`@`h` PROCEDURE p(IN n INT)"],
	],
	[
		"mysqldump",
		"/*!50001 CREATE ALGORITHM=UNDEFINED */\n/*!50001 VIEW `v` AS select 1 */;",
		["1-2 CREATE ALGORITHM=UNDEFINED VIEW `v`"],
	],
	[
		"SQL Server",
		"CREATE TABLE [dbo].[a] ([id] int)\nGO\nCREATE PROC dbo.p @n int AS\nSET NOCOUNT ON;\nCREATE TABLE #t (id int);\nSELECT 1;\nGO",
		["1 CREATE TABLE [dbo].[a] (id)", "3-6 CREATE PROC dbo.p @n int"],
	],
	[
		"Oracle",
		"CREATE PACKAGE BODY k AS\n  PROCEDURE p IS\n    n NUMBER;\n  BEGIN\n    NULL;\n  END;\n  FUNCTION f RETURN NUMBER IS BEGIN RETURN 1; END;\nEND k;\n/",
		["1-8 CREATE PACKAGE BODY k", "  2-6 PROCEDURE p", "  7 FUNCTION f RETURN NUMBER"],
	],
	[
		"PostgreSQL",
		"BEGIN;\nCREATE FUNCTION f(a text DEFAULT '\\') RETURNS int\nBEGIN ATOMIC\n  SELECT 1;\nEND;\nCREATE TYPE t (INPUT = f);",
		["1 BEGIN;", "2-5 CREATE FUNCTION f(a text DEFAULT '\\') RETURNS int", "6 CREATE TYPE t (INPUT = f)"],
	],
	["a missing bracket and semicolon", "CREATE VIEW v AS SELECT (1", ["1 CREATE VIEW v"]],
])("statements end where they do in %s", async ([, text, expected]) => {
	const { lines, outline } = await outlineOf("a.sql", `${text}\n${LAST};\n`);
	expect(lines).toEqual([...expected, `${text.split("\n").length + 1} CREATE TABLE last (id)`]);
	expect(outline.doubt).toBeUndefined();
});

test("a string that is never closed brings a warning", async () => {
	const { outline } = await outlineOf("a.sql", `SELECT 'a;\n${LAST};\n`);
	expect(outline.doubt).toBe("a string or comment in it is never closed, read as SQL");
});

test("a table comes with its comment, in lower case too, and what alters it is a namesake", async () => {
	const { outline } = await outlineOf("sample.sql");
	const { matches, namesakes } = findSymbol(outline, "carts");
	expect(sourceOf(outline, matches[0])).toMatch(/^-- A cart.*\nCREATE TABLE.*\n\);$/s);
	expect(namesakes.map(({ startLine }) => startLine)).toEqual([16]);
	expect(sourceOf(outline, findSymbol(outline, "Carts.total").matches[0])).toBe("  total numeric(10, 2)");
});

test("what a function's body names is related to it", async () => {
	const { outline, language } = await outlineOf("sample.sql");
	const related = await relatedSymbols(outline, findSymbol(outline, "add_item").matches, language);
	expect(related.map(qualifiedName)).toEqual(["open_carts"]);
});

test.for(["q'[it's up]'", "Q'{it's}'", "nq'!it's!'", "q'<a'b>'"])(
	"Oracle's string %s hides nothing",
	async (string) => {
		const { outline, lines } = await outlineOf("a.sql", `SELECT ${string} FROM dual;\nCREATE TABLE a (id int);\n`);
		expect([lines.at(-1), outline.doubt]).toEqual(["2 CREATE TABLE a (id)", undefined]);
	},
);

test("dbt's macros are symbols, and its comments open no string", async () => {
	const text =
		"{# it's here #}\n{% macro to_euros(col) %}\n  ({{ col }} / 100);\n{% endmacro %}\n\n{%- test positive(model) -%}\n  select 1\n{%- endtest -%}\nselect 2\n";
	expect((await outlineOf("a.sql", text)).lines).toEqual([
		"2-4 {% macro to_euros(col) %}",
		"6-8 {%- test positive(model) -%}",
		"9 select 2",
	]);
});
