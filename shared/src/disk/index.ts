export { checkIsRegularFile, openRegularFile, readRegularFile } from "./regular-file.ts";
