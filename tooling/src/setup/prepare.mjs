// `pi install git:…` runs `npm install --omit=dev`, which brings no build tools, and then this.
import { cpSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildElsewhere, NAMES } from "./build-elsewhere.mjs";
import { ROOT } from "./pnpm.mjs";

// A developer's checkout has the tools, and builds when asked to.
if (!existsSync(join(ROOT, "node_modules/turbo")))
	buildElsewhere(NAMES, (name, builtFolder) => {
		const dist = join(ROOT, "packages", name, "dist");
		rmSync(dist, { recursive: true, force: true });
		cpSync(join(builtFolder, "dist"), dist, { recursive: true });
	});
