import { expect, test } from "vitest";
import { findSymbol, qualifiedName, relatedSymbolsBlocking } from "../../src/outline/index.ts";
import { outlineOf } from "./outline-of.ts";

async function related(name, symbol, text) {
	const { outline, language } = await outlineOf(name, text);
	return relatedSymbolsBlocking(outline, findSymbol(outline, symbol).matches, language).map(qualifiedName);
}

test("TypeScript: calls, types, constants and members count; globals, comments, strings and locals do not", async () => {
	const text = `
const LIMIT = 1;
function log() {}
function inComment() {}
function inString() {}
function inTemplate() {}
function shadowed() {}
function key() {}
function afterFullStop() {}
interface Options {}
class Store { get() {} put() {} log() {} }
class Base { inherited() {} }
class Service extends Base {
  store: Store;
  check() {}
  unused() {}
  run(options: Options, shadowed: () => void) {
    console.log("inString", \`\${inTemplate()}\`); // inComment() ends here.
    afterFullStop({ key: 1, LIMIT });
    shadowed();
    const cache = new Store();
    cache.put();
    new Map().get();
    this.check();
    this.inherited();
    this.run();
    unused();
    return this.store?.get();
  }
}`;
	expect(await related("a.ts", "Service.run", text)).toEqual([
		"LIMIT",
		"inTemplate",
		"afterFullStop",
		"Options",
		"Store",
		"Store.get",
		"Store.put",
		"Base.inherited",
		"Service.store",
		"Service.check",
	]);
	expect(await related("a.ts", "Service", text)).not.toContain("Service.check");
});

test("JSX components and prototype methods count", async () => {
	const text =
		"function Q() {}\nQ.prototype.a = function () { this.b(); return <Row/>; };\nQ.prototype.b = function () {};\nconst Row = () => null;";
	expect(await related("a.jsx", "Q.a", text)).toEqual(["Q", "Q.b", "Row"]);
});

test("Python: self, decorators and globals count; keyword arguments and assigned names do not", async () => {
	const text = `
COUNT = 0
CACHE = {}
def timed(f): pass
def size(): pass
def total(): pass
class A:
    def helper(self): pass
    @timed
    def run(self):
        global COUNT
        COUNT = 1
        total = 2
        CACHE[total] = print(size=total)
        self.helper()
`;
	expect(await related("a.py", "run", text)).toEqual(["COUNT", "CACHE", "timed", "A.helper"]);
});

test("Go: the receiver's methods count, and another package's do not", async () => {
	const text = `package p
type Q struct{ items []int }
func (q *Q) Len() int { return 0 }
func (q *Q) Println() {}
func parse() int { return 0 }
func (q *Q) Pop() int {
	fmt.Println(q.items)
	parse := parse()
	return q.Len() + parse
}`;
	expect(await related("a.go", "Pop", text)).toEqual(["Q", "Q.items", "Q.Len", "parse"]);
});

test("Rust: Self, paths and uses inside macros count", async () => {
	const text = `
enum Kind { A, B }
struct S;
fn new() {}
impl S {
    fn new() -> Self { S }
    fn len(&self) -> usize { 0 }
    fn run(&self) { Self::new(); Vec::new(); assert!(self.len() > 0); let k = Kind::A; }
}`;
	expect(await related("a.rs", "S::run", text)).toEqual(["Kind", "Kind.A", "S.new", "S.len"]);
});

test("Java: members need no this, and a local does not hide a method", async () => {
	const text = `class A {
  int count;
  String name;
  int size() { return 0; }
  void println() {}
  class B { void run(String name) { int size = size(); System.out.println(name + size + count); } }
}`;
	expect(await related("A.java", "B.run", text)).toEqual(["A.count", "A.size"]);
});

test.for([
	[
		"a.c",
		'#define MAX 1\nstruct P { int x; int y; };\nint n;\nint used(void);\nint idle(void);\nint run(struct P *p, int n) {\n  /* idle() */\n  return used() + p->x + MAX + n + sizeof "idle";\n}',
		["MAX", "P", "P.x", "used"],
	],
	[
		"a.cpp",
		"namespace n { int used(); }\nclass A {\n  int size;\n  int count;\n  void idle();\n};\nint A::run(int count) {\n  // idle()\n  return n::used() + size + count;\n}",
		["n", "n.used", "A", "A.size"],
	],
	[
		"a.cs",
		'class B { public void Go() {} }\nclass A {\n  int size;\n  int count;\n  void Idle() {}\n  void run(B b, int count) {\n    b.Go(); // Idle()\n    Log(size, count, "Idle");\n  }\n}',
		["B", "B.Go", "A.size"],
	],
	[
		"a.rb",
		'MAX = 1\nclass A\n  def used; end\n  def idle; end\n  def count; end\n  def run(count)\n    # idle\n    used + MAX + count + "idle"\n  end\nend',
		["MAX", "A.used"],
	],
	[
		"a.php",
		'<?php\nfunction used() {}\nfunction idle() {}\nclass A {\n  const MAX = 1;\n  private $size;\n  function go() {}\n  function run($idle) {\n    // idle()\n    return $a . used($this->size, $a . self::MAX, $this->go(), $idle, "idle");\n  }\n}',
		["used", "A.MAX", "A.size", "A.go"],
	],
	[
		"a.kt",
		'const val MAX = 1\nfun idle() {}\nclass A {\n  val count = 1\n  fun used() {}\n  fun run(count: Int) {\n    // idle()\n    used(MAX, count, "idle")\n  }\n}',
		["MAX", "A.used"],
	],
	[
		"a.sh",
		"MAX=1\nn=1\nused() { :; }\nidle() { :; }\nrun() {\n  local n=2 # idle\n  used \"$MAX\" $n 'idle'\n}",
		["MAX", "used"],
	],
])("%s: what a function uses counts, but not its comments, strings or locals", async ([name, text, expected]) => {
	expect(await related(name, "run", `${text}\n`)).toEqual(expected);
});
