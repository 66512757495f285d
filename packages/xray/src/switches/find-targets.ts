// Finds the resources that `/xray on|off KIND NAME` refers to.
import { basename, dirname } from "node:path";
import { listResources, type Place, type Resource } from "@pi-lean/core/inventory";
import { whyFixed } from "./edit-settings.ts";

const MAX_LISTED = 12;

const isOfKind = (resource: Resource, kind: string): boolean =>
	kind === "package" ? resource.from.origin === "package" : resource.kind === kind;

const nameOf = (resource: Resource, kind: string): string => (kind === "package" && resource.package) || resource.name;

/** Its path or source, which tells it from another of the same name. */
const fullNameOf = ({ from, path }: Resource, kind: string): string => (kind === "package" ? from.source : path);

function otherNames({ path, from, package: owner }: Resource, kind: string): string[] {
	if (kind === "package") return [from.packageRoot ?? path, basename(from.packageRoot ?? path)];
	const file = basename(path) === "SKILL.md" ? [dirname(path), basename(dirname(path))] : [basename(path)];
	return kind === "extension" && owner ? [...file, owner] : file;
}

const formatNames = (names: string[]): string =>
	names.slice(0, MAX_LISTED).join(", ") + (names.length > MAX_LISTED ? `, and ${names.length - MAX_LISTED} more` : "");

/** The resources that go by this name, and are not yet as wanted. Throws if it means none or several things. */
export function findTargets(resources: Resource[], kind: string, name: string, turnOn: boolean): Resource[] {
	const ofKind = resources.filter((resource) => isOfKind(resource, kind));
	const exact = ofKind.filter((each) => [nameOf(each, kind), fullNameOf(each, kind)].includes(name));
	const named = exact.length > 0 ? exact : ofKind.filter((each) => otherNames(each, kind).includes(name));
	if (named.length === 0) {
		const known = formatNames([...new Set(ofKind.map((each) => nameOf(each, kind)))]);
		throw new Error(`there is no ${kind} "${name}". ${known ? `The ${kind}s are ${known}` : `There are no ${kind}s`}`);
	}
	const targets = named.filter(({ enabled }) => enabled !== turnOn);
	const fullNames = [...new Set(targets.map((each) => fullNameOf(each, kind)))];
	if (fullNames.length > 1) throw new Error(`"${name}" means several. Name one in full: ${formatNames(fullNames)}`);
	return targets;
}

/** The names that the command line completes: those of the resources that could be switched this way. */
export async function namesToOffer(kind: string, turnOn: boolean, place: Place): Promise<string[]> {
	const { resources } = await listResources(place);
	const switchable = resources.filter((each) => isOfKind(each, kind) && each.enabled !== turnOn && !whyFixed(each));
	return [...new Set(switchable.map((each) => nameOf(each, kind)))].filter((name) => !/\p{Cc}/u.test(name));
}
