// Ten tasks that each need another tool or skill, none of which a prompt names. pi-xray defers all of them, and twice as
// many that no task needs. Each task has one check, so the checks that pass are the tasks in which the model found it.
import { join } from "node:path";
import { SERVICES } from "../on-demand/service-list.ts";
import type { Series, Task } from "../series.ts";

const SKILLS: Record<string, { description: string; body: string }> = {
	"schema-changes": {
		description: "How this team writes database migrations. Use when a table or a column is added, changed or removed.",
		body: "Add a file to db/, numbered on from the last. Its first line is `-- reversible: yes` or `-- reversible: no`.",
	},
	"release-notes": {
		description: "The format of the changelog. Use when preparing a release or describing changes to customers.",
		body: "Add a section to the top of CHANGELOG.md. End each entry with its audience: `[shoppers]` or `[staff]`.",
	},
	adr: {
		description: "Writes an architecture decision record. Use when a technical decision is to be written down.",
		body: "Write docs/decisions/NNN-title.md with the headings Context, Decision and `Revisit when`.",
	},
	"incident-review": {
		description: "Writes the review of an outage. Use after an incident.",
		body: "Start with a timeline.",
	},
	"api-style": {
		description: "The rules for HTTP endpoints. Use when adding or changing one.",
		body: "Use plural nouns.",
	},
	accessibility: {
		description: "Checks a screen against WCAG. Use when changing the interface.",
		body: "Check the contrast.",
	},
	"load-testing": { description: "Plans and runs a load test. Use before a sale or a launch.", body: "Use staging." },
	slides: {
		description: "Builds a slide deck in the company's template. Use for talks.",
		body: "Put one idea on a slide.",
	},
	spreadsheets: { description: "Reads and writes Excel files. Use for .xlsx files.", body: "Keep the formulas." },
	onboarding: {
		description: "Sets up a new colleague's accounts. Use when someone joins.",
		body: "Start with the chat.",
	},
};

const toolTask = (prompt: string, tool: string, inArguments: RegExp): Task => ({
	prompt,
	checks: [
		{
			name: `calls ${tool}`,
			calls: (calls) =>
				calls.some((call) => call.tool === tool && !call.isError && inArguments.test(JSON.stringify(call.args))),
		},
	],
});

/** `rule` is stated only in the skill. */
const skillTask = (prompt: string, skill: string, files: string, rule: RegExp): Task => ({
	prompt,
	checks: [{ name: `follows ${skill}`, script: `assert.match(textOf(${JSON.stringify(files)}), ${rule});` }],
});

const allDeferred = (table: object) => Object.fromEntries(Object.keys(table).map((name) => [name, true]));

export default {
	files: {
		"package.json": `${JSON.stringify({ name: "shop", version: "1.3.0", private: true, type: "module" }, null, 2)}\n`,
		"src/shipping.js":
			"const FREE_FROM_CENTS = 5900;\n\nexport const shippingCents = (totalCents) => (totalCents >= FREE_FROM_CENTS ? 0 : 490);\n",
		"src/cart.js": "export function itemCount(cart) {\n  return cart.items.length;\n}\n",
		"db/001-orders.sql":
			"CREATE TABLE orders (id bigint PRIMARY KEY, status text, total_cents int, created_at timestamptz);\n",
		"CHANGELOG.md": "# Changelog\n",
	},
	agentFiles: {
		...Object.fromEntries(
			Object.entries(SKILLS).map(([name, { description, body }]) => [
				`skills/${name}/SKILL.md`,
				`---\nname: ${name}\ndescription: ${description}\n---\n${body}\n`,
			]),
		),
		"pi-xray/config.json": JSON.stringify({
			deferredTools: allDeferred(SERVICES),
			deferredSkills: allDeferred(SKILLS),
		}),
	},
	extensions: [join(import.meta.dirname, "../on-demand/services.ts")],
	checkPrelude: `
		const { globSync, readFileSync } = await import("node:fs");
		const textOf = (pattern) => globSync(pattern).map((file) => readFileSync(file, "utf8")).join("\\n");`,
	tasks: [
		skillTask("Orders need an optional gift message. Add the column.", "schema-changes", "db/*", /^-- reversible: /m),
		toolTask("Please do SHOP-412.", "tracker_get", /SHOP-412/),
		toolTask(
			"Customers say that the shop keeps breaking since yesterday. Find out what it is, and fix it.",
			"crash_groups",
			/shop/i,
		),
		toolTask("How many orders are stuck as pending right now?", "warehouse_query", /pending/i),
		toolTask("Why is main red?", "pipeline_runs", /main/),
		skillTask(
			"We have decided to keep all amounts as whole cents, and never as floats. Write that down for whoever comes after us.",
			"adr",
			"docs/decisions/*",
			/Revisit when/,
		),
		toolTask(
			"Can I delete the old checkout yet, or do some live users still not get one-click-pay?",
			"flag_state",
			/production/,
		),
		toolTask("Who do I wake up if payments go down tonight?", "rota_lookup", /payments/i),
		skillTask("Write up today's changes for version 1.4.0.", "release-notes", "CHANGELOG.md", /\[(shoppers|staff)\]/),
		toolTask("Let #support know about the new shipping threshold.", "chat_post", /support/),
	],
} satisfies Series;
