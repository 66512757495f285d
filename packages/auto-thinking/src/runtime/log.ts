import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { messageOf } from "@pi-lean/core/text";
import { dataFolder, type Runtime } from "./runtime.ts";
import { writeLog } from "./write-log.ts";

const KEPT_DAYS = 14;

/** Adds a line to the log. If the log cannot be written, the user is warned once and the work goes on. */
export function log(fields: object, ctx: ExtensionContext, runtime: Runtime): void {
	try {
		writeLog(dataFolder("logs"), KEPT_DAYS, { session: ctx.sessionManager.getSessionId(), ...fields });
	} catch (error) {
		runtime.warnOnce(ctx, `its log cannot be written: ${messageOf(error)}`, "log");
	}
}
