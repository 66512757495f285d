// What the running pi's model and settings say about the next requests.
export { cacheExpiresAt, isCacheCold, pricesOf } from "./prices.ts";
export { isSignedInWithChatGpt } from "./sign-in.ts";
export { noteWindow, type Window, windowOf } from "./window.ts";
