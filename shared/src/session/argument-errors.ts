// When a tool rejects its arguments, pi stores only the error's text, just as for a call that an extension blocked.
// So our tools leave an entry that tells the two apart.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { messageOf } from "../text/index.ts";
import { entryType } from "./entry-type.ts";

export const argumentErrors = entryType("pi-lean/argument-error", () =>
	z.object({ version: z.literal(1), error: z.string() }),
);

export const recordingErrors =
	<Request>(pi: ExtensionAPI, prepareArguments: (args: unknown) => Request) =>
	(args: unknown): Request => {
		try {
			return prepareArguments(args);
		} catch (error) {
			argumentErrors.append(pi, { version: 1, error: messageOf(error) });
			throw error;
		}
	};
