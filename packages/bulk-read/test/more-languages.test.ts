import { readFileSync } from "node:fs";
import { join } from "node:path";
import { printedCalls } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { fixture } from "../../../shared/test/outline/outline-of.ts";
import { bulk, start } from "./setup.ts";

test.for([
	["Sample.swift", "Till.open", "78|    nonisolated func open() {}"],
	["Sample.scala", "syntax.cart", "50|  def cart(): Unit = ()"],
	["sample.dart", "Cart.clear", "55|  void clear();"],
	["sample.lua", "Cart:add", "27|function Cart:add("],
	["sample.ex", "Cart.reset/0", "55|    def reset, do: :ok"],
	["sample.zig", "Status.isOpen", "37|        return self == .open;"],
	["Sample.vue", "clear", '15|      this.$emit("clear");'],
	["Sample.svelte", "row", "24|{#snippet row(item)}"],
	["sample.css", ".price", "40|    .price { float: right; }"],
	["sample.sql", "open_carts", "19|CREATE OR REPLACE VIEW open_carts AS"],
])("%s has an outline, and its %s can be selected", async ([name, symbol, line]) => {
	const pi = await start({ files: { [name]: fixture(name) } });
	expect((await pi.call(bulk([name], { mode: "outline" }))).text).toContain(fixture(`${name}.outline`).trim());
	expect((await pi.call(bulk([`${name}#${symbol}`]))).text).toContain(line);
});

test("a notebook's outline lists its cells, and the whole text that it offers has no picture", async () => {
	const notebook = readFileSync(join(import.meta.dirname, "../../../shared/test/fixtures/sample.ipynb"), "utf8");
	const pi = await start({ files: { "a.ipynb": notebook.replace("iVBOR", `iVBOR${"A".repeat(40_000)}`) } });
	const { text } = await pi.call(bulk(["a.ipynb"]));
	expect(text).toContain("30-35 cell3 code: class Month:");
	const whole = (await pi.call(printedCalls(text).at(-1))).text;
	expect(whole).toMatch(/Sales by month.*def growth.*%%bash/s);
	expect(text + whole).not.toContain("iVBOR");
});
