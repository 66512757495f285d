// `pi install git:…` runs `npm install --omit=dev`, which brings no build tools, and then this.
// It builds in a scratch copy and keeps only each package's dist/.
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { manifest, pnpm, ROOT } from "./pnpm.mjs";

function buildElsewhere() {
	const scratch = mkdtempSync(join(tmpdir(), "pi-lean-build-"));
	const wanted = Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|npm_config_omit)$/i.test(name));
	const options = { cwd: scratch, env: Object.fromEntries(wanted) };
	try {
		cpSync(ROOT, scratch, {
			recursive: true,
			filter: (path) => !["node_modules", ".git", "dist"].includes(basename(path)),
		});
		// The root's tools are for testing, and pnpm would install them under any filter. The rest stays as locked.
		// The build is TypeScript, so a Node that cannot run that gets the project's own.
		const devDependencies = process.features.typescript ? {} : { node: manifest.devDependencies.node };
		writeFileSync(join(scratch, "package.json"), JSON.stringify({ private: true, devDependencies }));
		pnpm("install --no-frozen-lockfile --loglevel=error --store-dir .store", options);
		pnpm('--filter "./packages/*" run build --no-types', options);
		for (const name of readdirSync(join(scratch, "packages"))) {
			const dist = join("packages", name, "dist");
			if (!existsSync(join(scratch, dist))) continue;
			rmSync(join(ROOT, dist), { recursive: true, force: true });
			cpSync(join(scratch, dist), join(ROOT, dist), { recursive: true });
		}
	} finally {
		rmSync(scratch, { recursive: true, force: true });
	}
}

// A developer's checkout has the tools, and builds when asked to.
if (!existsSync(join(ROOT, "node_modules/turbo"))) buildElsewhere();
