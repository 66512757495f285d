// Six tasks in commander, a parser for command lines (MIT), whose main file has 2,500 lines.
import type { Series } from "../series.ts";

const COMMAND = "lib/command.js";
const HELP = "lib/help.js";

const TESTS = `const assert = require('node:assert/strict');
const { test } = require('node:test');
const { Command } = require('../');

test('parses a flag and an option with a value', () => {
  const program = new Command().option('-d, --debug').option('-p, --port <number>');
  program.parse(['-d', '--port', '80'], { from: 'user' });
  assert.deepEqual(program.opts(), { debug: true, port: '80' });
});

test('runs the action of a subcommand', () => {
  const program = new Command();
  let received;
  program.command('greet <name>').action((name) => (received = name));
  program.parse(['greet', 'world'], { from: 'user' });
  assert.equal(received, 'world');
});
`;

export default {
	package: { spec: "commander@12.1.0" },
	files: {
		"package.json": `${JSON.stringify({ name: "commander", private: true, main: "index.js", types: "typings/index.d.ts", scripts: { test: "node --test" } }, null, 2)}\n`,
		"test/basics.test.js": TESTS,
	},
	checkPrelude: `
		const { Command, Option } = (await import(process.cwd() + "/index.js")).default;
		const quiet = () => new Command("app").exitOverride().configureOutput({ writeErr() {}, writeOut() {} });
		const parse = (program, ...args) => program.parse(args, { from: "user" });`,
	tasks: [
		{
			prompt:
				"A user reports that `PORT=80 app --port 3000` ends up on port 80 when the option has `.env('PORT')`. Please fix that and add a regression test. `npm test` runs the tests.",
			faults: [
				{
					file: COMMAND,
					original: "['default', 'config', 'env'].includes(",
					faulty: "['default', 'config', 'cli'].includes(",
				},
			],
			checks: [
				{
					name: "the command line wins over the environment",
					script: `process.env.PORT = "80";
						const program = quiet().addOption(new Option("--port <n>").env("PORT"));
						assert.equal(parse(program, "--port", "3000").opts().port, "3000");`,
				},
				{
					name: "the environment wins over a default and a config value",
					script: `process.env.PORT = "80";
						const create = () => quiet().addOption(new Option("--port <n>").default("1").env("PORT"));
						assert.equal(parse(create()).opts().port, "80");
						assert.equal(parse(create().setOptionValueWithSource("port", "2", "config")).opts().port, "80");`,
				},
			],
		},
		{
			prompt:
				"Next one. With `preAction` and `postAction` hooks on both the program and a subcommand, the clean-up runs in the wrong order: the program closes the database before the subcommand's `postAction` has flushed to it. Hooks should unwind like a stack. Someone also says that `parseAsync` resolves before an async `postAction` hook is done. Fix both, with tests.",
			faults: [
				{ file: COMMAND, original: "    if (event === 'postAction') {\n      hooks.reverse();\n    }\n", faulty: "" },
				{
					file: COMMAND,
					original: "promiseChain = this._chainOrCallHooks(promiseChain, 'postAction');",
					faulty: "this._chainOrCallHooks(promiseChain, 'postAction');",
				},
			],
			checks: [
				{
					name: "hooks unwind in reverse order",
					script: `const order = [];
						const hooked = (command, name) =>
							command.hook("preAction", () => void order.push("pre " + name)).hook("postAction", () => void order.push("post " + name));
						const program = hooked(quiet(), "app");
						hooked(program.command("sub"), "sub").action(() => {});
						parse(program, "sub");
						assert.deepEqual(order, ["pre app", "pre sub", "post sub", "post app"]);`,
				},
				{
					name: "parseAsync waits for a postAction hook",
					script: `let isDone = false;
						const program = quiet().action(() => {}).hook("postAction", async () => {
							await new Promise((resolve) => setTimeout(resolve, 20));
							isDone = true;
						});
						await program.parseAsync([], { from: "user" });
						assert.ok(isDone);`,
				},
			],
		},
		{
			prompt:
				"With `configureHelp({ showGlobalOptions: true })`, a subcommand's help is ragged: the descriptions under Global Options don't line up with the others when a global flag is long. It also lists global options that were hidden with `hideHelp()`. Can you sort that out?",
			faults: [
				{ file: HELP, original: "      helper.longestGlobalOptionTermLength(cmd, helper),\n", faulty: "" },
				{
					file: HELP,
					original: /const visibleOptions = ancestorCmd\.options\.filter\([\s\S]*?\.\.\.visibleOptions\);/,
					faulty: "globalOptions.push(...ancestorCmd.options);",
				},
			],
			checks: [
				{
					name: "descriptions line up",
					script: `const program = quiet().configureHelp({ showGlobalOptions: true }).option("--a-very-long-global-flag", "FIRST");
						const lines = program.command("sub").option("-x", "SECOND").helpInformation().split("\\n");
						const columnOf = (word) => lines.find((line) => line.includes(word)).indexOf(word);
						assert.equal(columnOf("FIRST"), columnOf("SECOND"));`,
				},
				{
					name: "hidden global options stay hidden",
					script: `const program = quiet().configureHelp({ showGlobalOptions: true }).option("--shown").addOption(new Option("--secret").hideHelp());
						const help = program.command("sub").helpInformation();
						assert.ok(help.includes("--shown") && !help.includes("--secret"));`,
				},
			],
		},
		{
			prompt:
				"We have `optsWithGlobals()`, but no way to ask where such a value came from. Add `getOptionValueSourceWithGlobals(key)` to Command. It should agree with `optsWithGlobals()` about which command wins. Include the typings and a test.",
			faults: [
				{
					file: COMMAND,
					original: /(?<=\n) {2}\/\*\*\n(?: {3}\*.*\n)+\n? {2}getOptionValueSourceWithGlobals\([\s\S]*?\n {2}\}\n\n/,
					faulty: "",
				},
				{
					file: "typings/index.d.ts",
					original: /(?<=\n) {2}\/\*\*\n(?: {3}\*.*\n)+ {2}getOptionValueSourceWithGlobals\(.*\n\n/,
					faulty: "",
				},
			],
			checks: [
				{
					name: "the source of a global option is found, and a global wins",
					script: `const program = quiet().option("--colour <name>").option("--size <n>", "", "1");
						const sub = program.command("sub").option("--own").action(() => {});
						sub.setOptionValueWithSource("size", "2", "config");
						parse(program, "--colour", "red", "sub", "--own");
						const sources = ["colour", "size", "own", "other"].map((key) => sub.getOptionValueSourceWithGlobals(key));
						assert.deepEqual(sources, ["cli", "default", "cli", undefined]);`,
				},
				{
					name: "the method has typings",
					script: `const { readFileSync } = await import("node:fs");
						assert.match(readFileSync("typings/index.d.ts", "utf8"), /getOptionValueSourceWithGlobals\\(/);`,
				},
			],
		},
		{
			prompt:
				'Bug report: "I have `--cheese <type>` with `.implies({ dairy: true })`, and also `--no-cheese`. Passing `--no-cheese` turns dairy on." Please reproduce it in a test first, then fix it.',
			faults: [
				{
					file: "lib/option.js",
					original: "this.negativeOptions.set(option.attributeName(), option);",
					faulty: "this.negativeOptions.set(option.name(), option);",
				},
			],
			checks: [
				{
					name: "a negated option does not imply what the positive one does",
					script: `const create = () => quiet().addOption(new Option("--cheese <type>").implies({ dairy: true })).option("--no-cheese");
						assert.equal(parse(create(), "--no-cheese").opts().dairy, undefined);
						assert.equal(parse(create(), "--cheese", "brie").opts().dairy, true);`,
				},
				{
					name: "a positive option does not imply what the negated one does",
					script: `const create = () => quiet().option("--dry-run").addOption(new Option("--no-dry-run").implies({ live: true }));
						assert.equal(parse(create(), "--dry-run").opts().live, undefined);
						assert.equal(parse(create(), "--no-dry-run").opts().live, true);`,
				},
			],
		},
		{
			prompt:
				"Last one, about \"Did you mean\". `app sub --verbos` should suggest the program's `--verbose`, and doesn't. And `showSuggestionAfterError(false)` on the program seems to have no effect on subcommands that are created after it. Fix those and make sure the whole suite still passes.",
			faults: [
				{
					file: COMMAND,
					original: "} while (command && !command._enablePositionalOptions);",
					faulty: "} while (command && command._enablePositionalOptions);",
				},
				{
					file: COMMAND,
					original: "    this._showSuggestionAfterError = sourceCommand._showSuggestionAfterError;\n",
					faulty: "",
				},
			],
			checks: [
				{
					name: "a global option is suggested, unless options are positional",
					script: `const create = () => quiet().option("--verbose");
						const run = (program) => () => (program.command("sub").action(() => {}), parse(program, "sub", "--verbos"));
						assert.throws(run(create()), /Did you mean --verbose/);
						assert.throws(run(create().enablePositionalOptions()), /unknown option '--verbos'$/);`,
				},
				{
					name: "subcommands inherit that suggestions are off",
					script: `const program = quiet().showSuggestionAfterError(false);
						program.command("sub").option("--force").action(() => {});
						assert.throws(() => parse(program, "sub", "--forc"), /unknown option '--forc'$/);`,
				},
			],
		},
	],
} satisfies Series;
