import { expect, test } from "vitest";
import { findSymbol, nearestNames, qualifiedName, sourceOf } from "../../src/outline/index.ts";
import { outlineOf } from "./outline-of.ts";

async function sources(name, symbol, text) {
	const { outline } = await outlineOf(name, text);
	return findSymbol(outline, symbol).matches.map((entry) => sourceOf(outline, entry));
}

test.for([
	["sample.ts", "TOKEN_TTL", "export const TOKEN_TTL = 3600;"],
	["sample.ts", "listenPort", "export const { host, port: listenPort } = loadSettings();"],
	["sample.ts", "AuthService.#count", "  static #count = 0;"],
	["sample.ts", "handlers.on-close", '  "on-close": () => {}'],
	["sample.ts", "Geometry.Flat.origin", "  export function origin() {}"],
	["sample.tsx", "B", "export const B = () => <b/>;"],
	["sample.js", "Queue.prototype.push", "Queue.prototype.push = function (item) {\n  const local = item;\n};"],
	["sample.js", "Queue#pop", "  pop() {\n    return this.items.pop();\n  }"],
	["sample.js", "Queue.of", "Queue.create = Queue.of = () => new Queue();"],
	[
		"sample.py",
		"label()",
		"    @property\n    def label(self) -> str:\n        local = self.owner\n        return local",
	],
	["sample.py", "HEIGHT", "WIDTH, HEIGHT = 80, 24"],
	[
		"sample.rs",
		"Queue::pop",
		"    /// Takes the last item.\n    #[inline]\n    pub fn pop(&mut self) -> Option<T> {\n        fn inner() {}\n        self.items.pop()\n    }",
	],
	[
		"sample.rs",
		"Display::fmt",
		"    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {\n        Ok(())\n    }",
	],
	["sample.rs", "connect", "    pub async fn connect(port: u16) {\n        let local = port;\n    }"],
	[
		"sample.go",
		"(*Q).Pop",
		"// Pop takes the last item.\nfunc (q *Q[T]) Pop() (T, bool) {\n\ttype local struct{}\n\treturn q.items[0], true\n}",
	],
	["sample.go", "Low", "\t// Low is the least.\n\tLow Level = iota"],
	["sample.go", "Q.items", '\titems []T `json:"items"` // oldest first'],
	["Sample.java", "Op.sign", "    /** The sign. */\n    final String sign;"],
])("%s: %s is exactly its source", async ([name, symbol, source]) => {
	expect(await sources(name, symbol)).toEqual([source]);
});

test.for([
	["a.go", "package web\nfunc (s *Server) Serve() {}", "web.(*Server).Serve"],
	[
		"a.go",
		"package web\nfunc (s *Server[T]) Serve() {}",
		"example.org/a-b/web.(*Server[...]).Serve(0xc000, {0x1, 0x2})",
	],
	["a.py", "def outer():\n    def inner(): pass", "outer.<locals>.inner"],
	["A.java", "package a;\nclass A { class B { void run() {} } }", "a.A$B.run"],
])("in %s, a name from a stack trace is found: %j", async ([name, text, symbol]) => {
	expect(await sources(name, symbol, `${text}\n`)).toHaveLength(1);
});

test("a class comes with its doc comment, decorator and export", async () => {
	expect((await sources("sample.ts", "AuthService"))[0]).toMatch(
		/^\/\*\* Checks tokens\. \*\/\n@Injectable.*\nexport class .*\n}$/s,
	);
});

test("only the comments that belong to a symbol come with it", async () => {
	const text =
		"/** The file. */\n\nfunction a() {}\nconst x = 1; // about x\nfunction b() {}\n// apart\n\nfunction c() {}\n/** Loose. */\n\nfunction d() {}\n";
	const all = await Promise.all(["a", "b", "c", "d"].map((symbol) => sources("a.js", symbol, text)));
	expect(all.flat()).toEqual([
		"function a() {}",
		"function b() {}",
		"function c() {}",
		"/** Loose. */\n\nfunction d() {}",
	]);
});

test("every overload matches; a constructor is part of its class; impl blocks are namesakes", async () => {
	expect(await sources("sample.ts", "parse")).toHaveLength(3);
	expect(await sources("Sample.java", "Sample.add")).toHaveLength(2);
	expect(await sources("Sample.java", "Op")).toHaveLength(1);
	const { matches, namesakes } = findSymbol((await outlineOf("sample.rs")).outline, "Queue");
	expect([matches, namesakes].map((entries) => entries.map(({ kind }) => kind))).toEqual([["type"], ["impl", "impl"]]);
});

test("a function wins over methods of its name, which are listed", async () => {
	const { outline } = await outlineOf("a.py", "class A:\n  def run(self): pass\ndef run(): pass\n");
	const { matches, namesakes } = findSymbol(outline, "run");
	expect([matches.map(qualifiedName), namesakes.map(qualifiedName)]).toEqual([["run"], ["A.run"]]);
});

test.for([
	["verifyTokn", "AuthService.verifyToken"],
	["Checker.verifyToken", "AuthService.verifyToken"],
	["verify", "AuthService.verifyToken"],
	["token_ttl", "TOKEN_TTL"],
])("%s is a miss, and %s is nearest", async ([asked, nearest]) => {
	const { outline } = await outlineOf("sample.ts");
	expect(findSymbol(outline, asked).matches).toEqual([]);
	expect(nearestNames(outline, asked)[0]).toBe(nearest);
});

test("in a huge outline, the nearest name is still suggested", () => {
	const entry = (name) => ({ path: [name], aliases: [], members: [] });
	const entries = [...Array.from({ length: 20_000 }, (_, n) => entry(`step${n}`)), entry("verifyToken")];
	expect(nearestNames({ entries }, "verfyToken")[0]).toBe("verifyToken");
});
