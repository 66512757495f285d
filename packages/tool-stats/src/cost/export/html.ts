// One page that needs no other file and has no script.
import { formatCount, formatDollars, printable, shortCount } from "@pi-lean/core/text";
import { chargedOf, type Sums } from "../scan/sums.ts";
import type { CostReport } from "../summary/build-cost-report.ts";
import { flattened, highestOf } from "../view/rows.ts";
import { actionsOf, describeScope, sentencesOf } from "../view/sentences.ts";
import { columnsFor } from "../view/tables.ts";
import { columnChart, horizontalBar } from "./charts.ts";
import { html, type Markup } from "./markup.ts";
import { datesOf, notesOf, REPORT_MARK, type Section, sectionsOf, shortSection } from "./sections.ts";
import { STYLE } from "./style.ts";

function totals({ total }: CostReport): Markup {
	const figure = (name: string, value: string) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`;
	return html`<dl>${[
		total.cost > 0 && figure("Total", formatDollars(total.cost)),
		total.subscriptionCost > 0 && [
			figure("Charged", formatDollars(chargedOf(total))),
			figure("In subscriptions", formatDollars(total.subscriptionCost)),
		],
		figure("Tokens", shortCount(total.tokens)),
		figure("Requests", formatCount(total.requests)),
	]}</dl>`;
}

function legend({ subscriptions }: CostReport): Markup {
	const key = (cssClass: string, meaning: string) =>
		html`<span><svg width="10" height="10"><rect class="${cssClass}" width="10" height="10"/></svg>${meaning}</span>`;
	const covered = printable(`List prices under a subscription, not charged (${subscriptions.join(", ")})`);
	return html`<p class="legend muted">${key("charged", "Charged")} ${key("covered", covered)}</p>`;
}

function adviceList({ advice }: CostReport): Markup {
	const items = advice.map((each) => {
		const steps = actionsOf(each).map((step) => html`<div>→ ${step}</div>`);
		return html`<li><strong>${formatDollars(each.cost)}</strong> ${each.text}${steps}</li>\n`;
	});
	return html`<h2>Advice</h2>\n<ol>${items}</ol>\n`;
}

function tableOf({ kind, rows }: Section, total: Sums): Markup {
	const columns = columnsFor(rows, total);
	const highest = highestOf(rows, total);
	const lines = flattened(rows).map((row) => {
		const bar = !row.isRest && horizontalBar(row, highest, total);
		const figures = columns.map(({ title, of }) => html`<td class="${title}">${of(row, total)}</td>`);
		return html`<tr${row.parentName && html` class="part"`}><th scope="row" dir="auto">${row.name}</th><td class="bar">${bar}</td>${figures}</tr>\n`;
	});
	const head = columns.map(({ title }) => html`<th class="${title}">${title}</th>`);
	return html`<table><thead><tr><th>${kind}</th><td class="bar"></td>${head}</tr></thead><tbody>\n${lines}</tbody></table>\n`;
}

function body(report: CostReport, withPrompts: boolean): Markup {
	const { total, advice, subscriptions } = report;
	const [overTime, ...others] = sectionsOf(report, withPrompts);
	const { sessions, change } = sentencesOf(report);
	const tables = others.map((section) => html`<h2>${section.title}</h2>\n${tableOf(shortSection(section), total)}`);
	return html`${totals(report)}
<p>${sessions}. ${change}</p>
<h2>${overTime.title}</h2>
${columnChart(overTime.title, overTime.rows, total)}${subscriptions.length > 0 && legend(report)}
<details><summary>Figures</summary>${tableOf(overTime, total)}</details>
${advice.length > 0 && adviceList(report)}${tables}`;
}

export function costAsHtml(report: CostReport, withPrompts: boolean): string {
	const title = `What pi cost: ${describeScope(report)}`;
	return html`<!doctype html>
<!-- ${REPORT_MARK} -->
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
${STYLE}
<h1>${title}</h1>
<p class="muted">${datesOf(report)}</p>
${report.conversations.length > 0 ? body(report, withPrompts) : html`<p>${sentencesOf(report).empty}</p>`}
<h2>Notes</h2>
<ul class="notes">${notesOf(report).map((note) => html`<li>${note}</li>`)}</ul>
</html>
`.markup;
}
