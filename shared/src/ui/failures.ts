// When a passive feature fails, pi goes on as if it were not installed, and the user is told once.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { messageOf } from "../text/index.ts";
import { tell } from "./tell.ts";

export interface Feature {
	name: string;
	/** A sentence that tells the user the consequence of the failure. */
	ifItFails: string;
}

export interface Failures {
	/** The latest failure, for the package's status. */
	last?: string;
	report(feature: Feature, ctx: ExtensionContext, cause: unknown): void;
	/** Runs a hook. If the hook throws, that is reported and the result is undefined. */
	passively<T>(feature: Feature, ctx: ExtensionContext, hook: () => T | Promise<T>): Promise<T | undefined>;
}

export function trackFailures(packageName: string): Failures {
	const told = new Set<string>();
	const failures: Failures = {
		report({ name, ifItFails }, ctx, cause) {
			failures.last = `${name}: ${messageOf(cause)}`;
			try {
				// Pressing Esc makes a hook throw, which is not a failure.
				if (told.has(name) || ctx.signal?.aborted) return;
				told.add(name);
				tell(ctx, `${packageName}: ${name} failed: ${messageOf(cause).replace(/\.$/, "")}. ${ifItFails}`, "warning");
			} catch {
				// The context of a session that has ended throws on any use, and there is nobody left to tell.
			}
		},
		async passively(feature, ctx, hook) {
			try {
				return await hook();
			} catch (error) {
				failures.report(feature, ctx, error);
				return undefined;
			}
		},
	};
	return failures;
}
