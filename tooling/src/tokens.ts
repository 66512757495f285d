import { countTokens as countO200k } from "gpt-tokenizer/encoding/o200k_base";

/** Real o200k tokens, for the figures that the project reports. Special tokens count as the text they are. */
export const countTokens = (text: string): number => countO200k(text, { disallowedSpecial: new Set() });
