export { type Config, configFiles, type LoadedConfig, loadConfig } from "./config.ts";
export { updateJsonFile } from "./json-file.ts";
