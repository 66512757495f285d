export { argumentErrors, recordingErrors } from "./argument-errors.ts";
export { type Call, type Conversation, hasFailed, type Reply, type Stored } from "./conversation.ts";
export { entryType } from "./entry-type.ts";
export { isOldArgumentError, isOldRefusal, isOldUnrecordedOutline, wasOldViewAskedFor } from "./first-release.ts";
export { type ReadFold, readFolds } from "./folds.ts";
export { conversationOf, perConversation } from "./follow-branch.ts";
export { hasCompatFlag } from "./model.ts";
export { editedResult, foldOf, keptFrom, type Sight, sightOf } from "./sight.ts";
