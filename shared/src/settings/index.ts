export { configFiles, type LoadedConfig, loadConfig, setting } from "./config.ts";
export { updateJsonFile } from "./json-file.ts";
