export { apportion, sum } from "./apportion.ts";
export { fitsPage, type PageLimit, paginate, type Row } from "./pages.ts";
export { estimateTokens, roughTokens } from "./tokens.ts";
