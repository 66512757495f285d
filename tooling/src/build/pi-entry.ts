// pi supplies its own modules only to files that it transpiles, and transpiling a bundle takes seconds.
// So pi loads one small TypeScript file, which takes those modules and hands them to the bundle.
import { readdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import type { Rolldown } from "tsdown";

/** The oldest supported pi, the Node version that it needs, and a function that no older pi has. */
export const NEEDS = { pi: "1.10", node: "22.19", newestFunction: "getPendingNamespaces" };

const PREFIX = "\0host:";

const slotOf = (packageName: string): string => `globalThis[Symbol.for("${packageName}/host/v1")]`;

/** Points the bundle's imports of pi's modules at the modules that the entry file hands over. */
export const hostModules = (packageName: string, hosts: string[]): Rolldown.Plugin => ({
	name: "pi-host-modules",
	resolveId: {
		order: "pre",
		// The modules are marked free of side effects, so that the library's chunks drop unused ones and run without pi.
		handler: (id, importer) =>
			hosts.includes(id) && !importer?.endsWith(".d.ts") ? { id: PREFIX + id, moduleSideEffects: false } : null,
	},
	load: (id) =>
		id.startsWith(PREFIX) ? `module.exports = ${slotOf(packageName)}["${id.slice(PREFIX.length)}"];` : null,
});

/**
 * The text of the entry. An extension that throws while loading stops pi from starting, so on an old pi the entry
 * loads nothing, and uses only what every pi has. It goes by the function first and by the version second, because a
 * program that embeds or renames pi reports a version of its own.
 */
function entrySource(packageName: string, hosts: string[], bundle: string): string {
	return `export default async function load(pi) {
	if (typeof pi.${NEEDS.newestFunction} !== "function") {
		// Before 0.74, pi's package had another name.
		const { VERSION } = await import("@earendil-works/pi-coding-agent").catch(() => ({}));
		if (!VERSION || VERSION.localeCompare("${NEEDS.pi}", "en", { numeric: true }) < 0) return stayInactive(pi, VERSION);
	}
	${slotOf(packageName)} = {
${hosts.map((id) => `\t\t"${id}": await import("${id}"),`).join("\n")}
	};
	return (await import("./${bundle}")).default(pi);
}

function stayInactive(pi, version) {
	const message =
		"${packageName} is inactive: it needs pi ${NEEDS.pi} or later, which needs Node ${NEEDS.node} or later. " +
		\`This is \${version ? \`pi \${version}\` : "an older pi"} on Node \${process.versions.node}.\`;
	// pi loads its extensions again for each new session, so this is remembered by the process.
	const hasTold = Symbol.for("${packageName}/told-of-old-pi/v1");
	pi.on("session_start", (_event, ctx) => {
		if (globalThis[hasTold]) return;
		globalThis[hasTold] = true;
		if (ctx.hasUI) ctx.ui.notify(message, "warning");
		else console.error(message);
	});
}
`;
}

export function writePiEntry(packageName: string, hosts: string[]): void {
	const bundle = readdirSync("dist").find((file) => /^extension-.*\.js$/.test(file));
	if (!bundle) throw new Error(`${packageName} has no src/extension.ts`);
	// `pi config` and `/xray` know an extension by this name.
	writeFileSync(`dist/${basename(packageName)}.ts`, entrySource(packageName, hosts, bundle));
}
