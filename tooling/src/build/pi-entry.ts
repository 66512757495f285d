// pi supplies its own modules only to files that it transpiles, and transpiling a bundle takes seconds.
// So pi loads one small TypeScript file, which takes those modules and hands them to the bundle.
import { readdirSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import type { Rolldown } from "tsdown";

const PREFIX = "\0host:";

const slotOf = (packageName: string): string => `globalThis[Symbol.for("${packageName}/host/v1")]`;

/** Points the bundle's imports of pi's modules at what that file hands over. */
export const hostModules = (packageName: string, hosts: string[]): Rolldown.Plugin => ({
	name: "pi-host-modules",
	resolveId: {
		order: "pre",
		// Without side effects, the library's chunks drop the ones that they do not use, and so run without pi.
		handler: (id, importer) =>
			hosts.includes(id) && !importer?.endsWith(".d.ts") ? { id: PREFIX + id, moduleSideEffects: false } : null,
	},
	load: (id) =>
		id.startsWith(PREFIX) ? `module.exports = ${slotOf(packageName)}["${id.slice(PREFIX.length)}"];` : null,
});

export function writePiEntry(packageName: string, hosts: string[]): void {
	const bundle = readdirSync("dist").find((file) => /^extension-.*\.js$/.test(file));
	if (!bundle) throw new Error(`${packageName} has no src/extension.ts`);
	const lines = [
		...hosts.map((id, index) => `import * as host${index} from "${id}";`),
		`${slotOf(packageName)} = { ${hosts.map((id, index) => `"${id}": host${index}`).join(", ")} };`,
		`export default (await import("./${bundle}")).default;`,
	];
	// `pi config` and `/xray` know an extension by this name.
	writeFileSync(`dist/${basename(packageName)}.ts`, `${lines.join("\n")}\n`);
}
