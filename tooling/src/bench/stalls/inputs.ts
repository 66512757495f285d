// The projects that bench:stalls reads. Each has a symbol or key named `target`, where it has any.
import type { Files } from "../../harness/scratch.ts";

const MB = 1024 * 1024;
/** Just inside the limit on a file's size. */
const LARGEST = 5 * MB - 1000;

/** Numbered pieces, as many as fit in `chars`. */
function filled(chars: number, piece: (n: number) => string): string {
	const pieces: string[] = [];
	for (let size = piece(0).length; size <= chars; size += piece(pieces.length).length)
		pieces.push(piece(pieces.length));
	return pieces.join("");
}

const TARGET = "export function target(a) {\n  return step1(a);\n}\n";
const step = (n: number, lines: number) =>
	`export function step${n}(input) {\n${'  input = transform(input, "some text", 12345);\n'.repeat(lines)}  return target(input);\n}\n`;
const record = (n: number) => `{"id": ${n}, "name": "item ${n}", "tags": ["a", "b"], "size": {"w": 1, "h": 2}},\n`;
const service = (n: number) => `service${n}:\n  image: app:${n}\n  ports:\n    - ${n}\n  env:\n    NAME: value\n`;
const junk = (bytes: number) => Buffer.from(Array.from({ length: bytes }, (_, n) => 1 + (((n * n) % 1_000_003) % 255)));

/** The first file is the one that is asked for. */
export const INPUTS: Record<string, () => Files> = {
	"Half-typed Kotlin": () => ({ "A.kt": "class target {\n  val x = 1\n  @Foo" }),
	"5 MB of long functions": () => ({ "a.js": TARGET + filled(LARGEST, (n) => step(n, 60)) }),
	"5 MB of short functions": () => ({ "a.js": TARGET + filled(LARGEST, (n) => step(n, 0)) }),
	"1 MB of short functions": () => ({ "a.js": TARGET + filled(MB - 1000, (n) => step(n, 0)) }),
	"One function of 5 MB": () => ({ "a.js": `function target() {\n${filled(LARGEST, () => "a();\n")}}\n` }),
	"One function of 190,000 lines": () => ({ "a.js": `function target() {\n${"  a(1);\n".repeat(190_000)}}\n` }),
	"3,500 classes with the same method": () => ({
		"a.ts": filled(200_000, (n) => `class C${n} {\n  target() {}\n  run() { this.target(); }\n}\n`),
	}),
	"10,000 overloads": () => ({ "a.ts": filled(340_000, (n) => `function target(a: A${n}): void;\n`) }),
	"5 MB of code on one line": () => ({ "a.js": (TARGET + filled(LARGEST, (n) => step(n, 2))).replaceAll("\n", " ") }),
	"One 5 MB string": () => ({ "a.js": `const target = "${"ab, ".repeat(LARGEST / 4)}";\n` }),
	"5 MB of blank lines": () => ({ "a.py": `def target():\n${"\n".repeat(LARGEST)}    pass\n` }),
	"2.5 MB of binary junk": () => ({ "a.js": junk(LARGEST / 2) }),
	"100,000 levels of nesting": () => ({ "a.ts": `const target = ${"[\n".repeat(100_000)}${"]\n".repeat(100_000)};` }),
	"5,000 small files": () => ({
		"a.js": TARGET,
		...Object.fromEntries(
			Array.from({ length: 5000 }, (_, n) => [
				`d${n % 50}/f${n}.js`,
				`import { target } from "../a.js";\n${step(n, 3)}`,
			]),
		),
	}),
	"5 MB of JSON records": () => ({ "a.json": `{"target": 1, "all": [\n${filled(LARGEST, record)}0]}` }),
	"JSON with 48,000 keys": () => ({ "a.json": `{${filled(770_000, (n) => `"key${100_000 + n}": 1,\n`)}"target": 1}` }),
	"5 MB of JSON keys": () => ({ "a.json": `{${filled(LARGEST, (n) => `"key${n}": 1,\n`)}"target": 1}` }),
	"5 MB of nested JSON": () => ({ "a.json": "[".repeat(LARGEST) }),
	"738 KB of YAML": () => ({ "a.yaml": `target: 1\n${filled(738 * 1024, service)}` }),
	"1 MB of TOML": () => ({
		"a.toml": `target = 1\n${filled(MB - 1000, (n) => `[table${n}]\nname = "item ${n}"\nlist = [1, 2, 3]\n`)}`,
	}),
	"5 MB of Markdown": () => ({
		"a.md": `# target\n${filled(LARGEST, (n) => `## Part ${n}\n\n${"Some words of prose. ".repeat(12)}\n\n- one\n- two\n\n`)}`,
	}),
	"5 MB of Markdown list": () => ({ "a.md": `# target\n${"- a\n".repeat(LARGEST / 4)}` }),
	"Past the limit: 6 MB of code": () => ({ "a.js": TARGET + filled(6 * MB, (n) => step(n, 60)) }),
	"Past the limit: 2 MB of YAML": () => ({ "a.yaml": `target: 1\n${filled(2 * MB, service)}` }),
};
