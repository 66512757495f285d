// npm run remove NAME...: undoes npm run add. The user's settings for the packages, and pi's sessions, stay.
import { existsSync, rmSync } from "node:fs";
import { offerToDeleteCaches } from "./caches.mjs";
import { complain, runCommand, say } from "./command.mjs";
import { copiesIn, installsIn, isManaged } from "./copies.mjs";
import { redirectEntries, redirectSubAgents } from "./edit-settings.mjs";
import { removeIfEmpty } from "./files.mjs";
import { removeFiles } from "./installed-files.mjs";
import { leanFolder } from "./places.mjs";
import { readAllSettings, recordFile } from "./projects.mjs";
import { saveSettings } from "./settings-files.mjs";

/** @import { Copy } from "./copies.mjs" */
/** @import { Settings } from "./settings-files.mjs" */

/**
 * @param {Settings} settings
 * @param {string} name
 */
const installsOf = (settings, name) => installsIn(settings).filter((copy) => copy.name === name);

/**
 * @param {Copy} copy
 * @param {Settings} settings
 */
function describeRemaining(copy, { project, file }) {
	if (isManaged(copy))
		return project
			? `stays in the project ${project}. To remove it there, run this from that folder with -- --local.`
			: "stays installed for all your projects. To remove it, run this without --local.";
	return copy.source
		? `is also in ${file} as ${copy.source}, which npm run add did not install. pi remove takes that away.`
		: `is also at ${copy.root}, which npm run add did not install.`;
}

/** @param {import("./command.mjs").Request} request */
async function remove(request) {
	const { names } = request;
	const { user, target, all } = readAllSettings(request);
	/** @param {Copy} copy */
	const goes = (copy) => isManaged(copy) && names.includes(copy.name);
	const removed = copiesIn(target).filter(goes);
	redirectEntries(target, (copy) => (goes(copy) ? undefined : copy.folder));
	for (const name of names)
		for (const settings of all) {
			// After a removal from one project, the user's list may still serve the others.
			const served = settings === user && request.isLocal ? all : [user, settings];
			const isStillInstalled = served.some((each) => installsOf(each, name).some(isManaged));
			if (!isStillInstalled) redirectSubAgents(settings, name, removed, "drop");
		}
	saveSettings(all);

	for (const name of names) {
		const remaining = all.flatMap((settings) => installsOf(settings, name).map((copy) => ({ copy, settings })));
		if (!remaining.some(({ copy }) => copy.kind === "installed")) removeFiles(name);
		const wasRemoved = removed.some((copy) => copy.name === name);
		if (wasRemoved) say(`pi-${name} is removed${request.isLocal ? " from this project" : ""}.`);
		else if (remaining.length === 0) say(`pi-${name} is not installed.`);
		for (const { copy, settings } of remaining)
			(wasRemoved ? say : complain)(`pi-${name} ${describeRemaining(copy, settings)}`);
	}
	if (!existsSync(leanFolder("packages"))) rmSync(recordFile(), { force: true });
	removeIfEmpty(leanFolder());
	if (removed.length > 0) say("Your settings and sessions are kept. Type /reload in any pi that is open.");
	const inUse = all.flatMap(installsIn).map(({ name }) => name);
	await offerToDeleteCaches(request, inUse);
}

const FLAGS = {
	local: "only from the project in the present folder",
	purge: "delete the caches and logs without asking",
};
await runCommand("remove", FLAGS, remove);
