import type { HistoryCommands } from "../history/index.ts";
import type { Reading } from "../reading/index.ts";
import type { Services } from "../state/services.ts";

/** The features and services that `/smart-reader` works with. */
export interface Parts extends Services {
	reading: Reading;
	history: HistoryCommands;
}
