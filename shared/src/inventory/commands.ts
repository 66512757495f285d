// pi lists no extensions, so an extension is found by a command that it has registered.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** The commands of extensions, without those of skills and prompt templates. */
export const extensionCommands = (pi: ExtensionAPI) => pi.getCommands().filter(({ source }) => source === "extension");

/** The path of the extension that has this command. */
export const extensionWithCommand = (pi: ExtensionAPI, command: string): string | undefined =>
	extensionCommands(pi).find(({ name }) => name === command)?.sourceInfo.path;
