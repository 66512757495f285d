export { openRegularFile, readRegularFile } from "./regular-file.ts";
