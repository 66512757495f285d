// The files in a relayed run's scratch folder. No name or text here may tell a player what is being measured.
import { appendFileSync, chmodSync, copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export interface RelayFiles {
	command: string;
	brief: string;
}

export const commandIn = (root: string): string => join(root, "relay");
export const socketIn = (root: string): string => join(root, "socket");
const playersIn = (root: string): string => join(root, "players");

export function installRelayCommand(root: string): RelayFiles {
	const command = commandIn(root);
	copyFileSync(join(import.meta.dirname, "client.mjs"), join(root, "client.mjs"));
	writeFileSync(command, '#!/bin/sh\nhere=$(dirname "$0")\nexec "$here/bin/node" "$here/client.mjs" "$@"\n');
	chmodSync(command, 0o700);
	const brief = join(root, "brief.md");
	writeFileSync(brief, readFileSync(join(import.meta.dirname, "brief.md"), "utf8").replaceAll("{{command}}", command));
	return { command, brief };
}

export const endRelay = (root: string): void => writeFileSync(join(root, "finished"), "");

/** The file has one character for each player. */
export const notePlayer = (root: string): void => appendFileSync(playersIn(root), "+");
export const countPlayers = (root: string): number =>
	existsSync(playersIn(root)) ? readFileSync(playersIn(root), "utf8").length : 0;
