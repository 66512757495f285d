// Which providers bill by subscription. pi records list prices for those too.
import { join } from "node:path";
import { readJsonFile } from "@pi-lean/core/settings";
import { fieldsOf } from "@pi-lean/core/text";

/** These have no other way to pay. */
export const ALWAYS = ["openai-codex", "github-copilot", "google-ai-ultra", "kimi-coding"];
/** These also take an API key, and a session does not say which was used. The present login is the best guess. */
export const WHEN_SIGNED_IN = ["anthropic", "openai", "meta", "xai"];

function logins(agentFolder: string): Record<string, unknown> {
	try {
		return readJsonFile(join(agentFolder, "auth.json"));
	} catch {
		// The error would quote the file, which holds secrets. pi itself reports a broken one.
		return {};
	}
}

export function subscriptionsAmong(providers: string[], agentFolder: string): string[] {
	const known = logins(agentFolder);
	const isSignedIn = (provider: string) =>
		WHEN_SIGNED_IN.includes(provider) && fieldsOf(known[provider]).type === "oauth";
	return [...new Set(providers)].filter((provider) => ALWAYS.includes(provider) || isSignedIn(provider));
}
