export { saveAnswers, type Wish } from "./answers.ts";
export { type ConfigSpec, configFiles, type LoadedConfig, loadConfig, loadUserConfig, setting } from "./config.ts";
export { quoteValue } from "./config-file.ts";
export { type Consent, PROJECT_ACTION_DESCRIPTION, trackConsent } from "./consent.ts";
export { describeAnswers } from "./describe-wishes.ts";
export { readJsonFile, updateJsonFile } from "./json-file.ts";
export { mayAdd, mayLower, mayNotChange, mayRaise, mayTurnOff, type ProjectRule } from "./project-rules.ts";
export {
	canMatchATool,
	canMatchSameTool,
	hasWildcard,
	matchesAnyTool,
	matchesTool,
	TOOL_PATTERN_FORM,
} from "./tool-patterns.ts";
export { withLock } from "./with-lock.ts";
