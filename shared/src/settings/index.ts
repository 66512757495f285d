export { configFiles, type LoadedConfig, loadConfig, setting } from "./config.ts";
export { readJsonFile, updateJsonFile } from "./json-file.ts";
export { withLock } from "./with-lock.ts";
