import { join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";

export const logPath = (): string => join(getAgentDir(), "tool-stats.jsonl");
