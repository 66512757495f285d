// pi's session files on the disk. Nothing here needs pi at run time.
export { createOriginals, keyOf, type Originals } from "./copies.ts";
export { describeSkipped } from "./describe-skipped.ts";
export { findSessionFiles } from "./find-session-files.ts";
export { agentFolder, sessionFolders, usageLogIn } from "./folders.ts";
export { type Header, readHeader } from "./header.ts";
export { readIntoLedger } from "./read-into-ledger.ts";
export { withShellProgress } from "./shell-progress.ts";
export { conversationFileOf } from "./sub-agent-files.ts";
export {
	type SubAgents,
	sessionsNamedBy,
	subAgentsAmong,
	type ToolPayment,
	watchForToolPayments,
} from "./sub-agent-payments.ts";
export { firstWordsIn, nameIn } from "./title.ts";
