export { reportSaving } from "./savings.ts";
