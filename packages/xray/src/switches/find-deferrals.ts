// Finds the tools and skills that `/xray defer KIND NAME` defers, and that `/xray on KIND NAME` declares in full again.
import { mcpNamespace } from "@pi-lean/core/inventory";
import { hasWildcard, matchesTool } from "@pi-lean/core/settings";
import type { Report } from "../measure/build-report.ts";
import { flatten, type Row } from "../measure/row.ts";
import type { DeferralSwitch, Switch } from "../measure/switches.ts";
import { whyNeverDeferred } from "../on-demand/deferrals.ts";
import { resourcesNamed, toFlip } from "./find-targets.ts";

const deferralsOn = (rows: Row[]): DeferralSwitch[] => rows.flatMap(({ deferral }) => deferral ?? []);

/** The deferral switches of a row and of all rows under it. pi's own tools count only on their own rows. */
export function deferralsOf(row: Row): DeferralSwitch[] {
	if (row.deferral) return [row.deferral];
	return deferralsOn(flatten([row])).filter(({ isBuiltIn }) => !isBuiltIn);
}

function deferralsNamed({ rows, resources }: Report, kind: string, name: string): DeferralSwitch[] {
	const all = flatten(rows);
	if ((kind === "tool" || kind === "skill") && hasWildcard(name))
		return deferralsOn(all)
			.filter((each) => each.of === kind && !each.isBuiltIn && matchesTool(name, each.name))
			.map((each) => ({ ...each, pattern: name }));
	if (kind === "tool" || kind === "mcp") {
		const row = all.find((each) => each.kind === kind && each.name === name);
		// pi's own MCP support names a server's tools alike, so a pattern also covers those that the server adds later.
		const pattern = kind === "mcp" && row?.connectedBy === "builtin:mcp" ? `${mcpNamespace(name)}__*` : undefined;
		return (row ? deferralsOf(row) : []).map((each) =>
			pattern && matchesTool(pattern, each.name) ? { ...each, pattern } : each,
		);
	}
	const named = resourcesNamed(resources, kind, name);
	const isNamed = ({ resource, connectedBy }: Row) =>
		named.some((each) => each === resource || each.path === connectedBy);
	return [...new Set(all.filter(isNamed).flatMap(deferralsOf))];
}

function whyNothingToDefer({ rows }: Report, kind: string, name: string): string {
	if (hasWildcard(name)) return `no ${kind} that can be deferred matches "${name}"`;
	const row = flatten(rows).find((each) => each.kind === kind && each.name === name);
	if (kind === "skill") return `${name} is not in the prompt, since only you can invoke it`;
	if (kind === "tool") return `${name} cannot be deferred: ${whyNeverDeferred(name) ?? "it sends no schema as it is"}`;
	return `${name} declares no tool or skill to the model${row?.note ? ` (${row.note})` : ""}`;
}

export function findDeferrals(report: Report, kind: string, name: string, { defer }: { defer: boolean }): Switch[] {
	const named = deferralsNamed(report, kind, name);
	if (defer && named.length === 0) throw new Error(whyNothingToDefer(report, kind, name));
	return toFlip(named, !defer);
}
