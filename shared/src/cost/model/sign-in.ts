import type { ExtensionContext } from "@earendil-works/pi-coding-agent";

/**
 * Under Sign in with ChatGPT, OpenAI refuses the fields that steer its cache. This is pi's own test, which pi does not
 * export: any credential but an API key, sent to OpenAI itself.
 */
export async function isSignedInWithChatGpt({ model, modelRegistry }: ExtensionContext): Promise<boolean> {
	if (model?.provider !== "openai" || model.baseUrl !== "https://api.openai.com/v1") return false;
	// Asking for a login's token could renew it over the network.
	if (modelRegistry.isUsingOAuth(model)) return true;
	return (await modelRegistry.getApiKeyForProvider(model.provider))?.startsWith("sk-") === false;
}
