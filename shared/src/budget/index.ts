export { estimateTokenCount as estimateTokens } from "tokenx";
export { fitsPage, type PageLimit, paginate, type Row } from "./pages.ts";
