// Finds what `/xray on|off KIND NAME` refers to.
import { basename, dirname } from "node:path";
import type { Resource } from "@pi-lean/core/inventory";
import { hasWildcard, matchesTool } from "@pi-lean/core/settings";
import type { Report } from "../measure/build-report.ts";
import { flatten } from "../measure/row.ts";
import { isInactiveAnyway, type Switch, type ToolOrDeferralSwitch } from "../measure/switches.ts";
import { toTurnOn } from "./edit-settings.ts";

const MAX_LISTED = 12;

export const isOfKind = (resource: Resource, kind: string): boolean =>
	kind === "package" ? resource.from.origin === "package" : resource.kind === kind;

export const nameOf = ({ name, package: owner }: Pick<Resource, "name" | "package">, kind: string): string =>
	(kind === "package" && owner) || name;

/** The resource's path or source, which tells two resources of the same name apart. */
const fullNameOf = ({ from, path }: Resource, kind: string): string => (kind === "package" ? from.source : path);

function otherNames({ path, from, package: owner }: Resource, kind: string): string[] {
	if (kind === "package") return [from.packageRoot ?? path, basename(from.packageRoot ?? path)];
	const file = basename(path) === "SKILL.md" ? [dirname(path), basename(dirname(path))] : [basename(path)];
	return kind === "extension" && owner ? [...file, owner] : file;
}

const formatNames = (names: string[]): string =>
	names.slice(0, MAX_LISTED).join(", ") + (names.length > MAX_LISTED ? `, and ${names.length - MAX_LISTED} more` : "");

function noSuch(kind: string, name: string, candidates: Switch[]): Error {
	const known = formatNames([...new Set(candidates.map((each) => nameOf(each, kind)))]);
	return new Error(`there is no ${kind} "${name}". ${known ? `The ${kind}s are ${known}` : `There are no ${kind}s`}`);
}

/** Throws if no resource has the name. */
export function resourcesNamed(resources: Resource[], kind: string, name: string): Resource[] {
	const ofKind = resources.filter((resource) => isOfKind(resource, kind));
	const exact = ofKind.filter((each) => [nameOf(each, kind), fullNameOf(each, kind)].includes(name));
	const named = exact.length > 0 ? exact : ofKind.filter((each) => otherNames(each, kind).includes(name));
	if (named.length === 0) throw noSuch(kind, name, ofKind);
	return named;
}

/** The resources of this name that are not yet in the wanted state. Throws if the name is unknown or ambiguous. */
export function findTargets(resources: Resource[], kind: string, name: string, turnOn: boolean): Resource[] {
	const targets = resourcesNamed(resources, kind, name).filter(({ enabled }) => enabled !== turnOn);
	const fullNames = [...new Set(targets.map((each) => fullNameOf(each, kind)))];
	if (fullNames.length > 1) throw new Error(`"${name}" means several. Name one in full: ${formatNames(fullNames)}`);
	return targets;
}

/** The switches whose saved or current state differs from `turnOn`, as copies that one flip brings to `turnOn`. */
export const toFlip = (switches: ToolOrDeferralSwitch[], turnOn: boolean): ToolOrDeferralSwitch[] =>
	switches
		.filter(({ enabled, isOnNow }) => enabled !== turnOn || isOnNow !== turnOn)
		.map((each) => ({ ...each, enabled: !turnOn }));

function toolsMatching(switches: Switch[], pattern: string): ToolOrDeferralSwitch[] {
	const tools = switches.filter((each) => each.kind === "tool");
	const matching = tools.filter(({ name }) => matchesTool(pattern, name));
	if (matching.length === 0)
		throw new Error(`no tool matches "${pattern}". The tools are ${formatNames(tools.map(({ name }) => name))}`);
	return matching.map((tool) => ({ ...tool, pattern }));
}

/** The switches to flip for `/xray on|off KIND NAME`. */
export function findSwitches(report: Report, kind: string, name: string, { turnOn }: { turnOn: boolean }): Switch[] {
	const { resources, rows, settings } = report;
	if (kind !== "tool" && kind !== "mcp") {
		const targets = findTargets(resources, kind, name, turnOn);
		return turnOn ? toTurnOn(targets, settings) : targets;
	}
	const ofKind = flatten(rows).flatMap((row) => (row.switch?.kind === kind ? row.switch : []));
	if (kind === "tool" && hasWildcard(name)) return toFlip(toolsMatching(ofKind, name), turnOn);
	const named = ofKind.find((each) => each.name === name);
	if (!named) throw noSuch(kind === "mcp" ? "MCP server" : kind, name, ofKind);
	if (named.kind === "mcp") return named.enabled === turnOn ? [] : [named];
	if (turnOn && isInactiveAnyway(named))
		throw new Error(
			`xray has not turned ${name} off. It is inactive by its extension's choice, --tools or defaultTools`,
		);
	return toFlip([named], turnOn);
}
