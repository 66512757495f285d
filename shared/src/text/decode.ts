import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Decodes as UTF-8, unless a byte order mark says otherwise. The mark is dropped. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);
