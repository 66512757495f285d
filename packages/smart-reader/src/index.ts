// The library. It runs in plain Node and imports nothing from pi.
export { type ExtractedSymbol, SkeletonEngine, SmartParser, SymbolExtractor } from "./reading/library/index.ts";
