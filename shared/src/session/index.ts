export { argumentErrors, recordingErrors } from "./argument-errors.ts";
export {
	bindsReasoning,
	dropsVoidReasoning,
	fateOfReasoning,
	hasBoundReasoning,
	hasThinking,
	isResponsesApi,
	reasoningRules,
} from "./bound-reasoning.ts";
export { type MissRecord, missRecords } from "./cache-misses.ts";
export {
	addEntry,
	type Call,
	type Conversation,
	emptyConversation,
	hasFailed,
	lastAnswer,
	type Reply,
	runningCall,
	type Stored,
} from "./conversation.ts";
export {
	isMarkedAsDeferred,
	LOAD_TOOL,
	markAsDeferred,
	withoutDeferredDeclarations,
	withoutDeferredMark,
} from "./deferred-tools.ts";
export { isOldArgumentError, isOldRefusal, isOldUnrecordedOutline } from "./earlier-releases.ts";
export { entryType } from "./entry-type.ts";
export { type FoldChange, foldChangeIn } from "./fold-change.ts";
export {
	type Block,
	blocksInForce,
	type CallEntry,
	type Fold,
	foldEntries,
	foldsIn,
	keptFrom,
	RECORD_OPENING,
	type SingleFold,
	singleFoldOf,
} from "./folds.ts";
export { conversationOf, perConversation, summaryOf } from "./follow-branch.ts";
export {
	type FileView,
	type ResultRecord,
	recordOfResult,
	recordRecall,
	recordViews,
	refusals,
	type SavingSource,
	type ViewDetails,
	type ViewWithOrigin,
	viewsIn,
} from "./kept.ts";
export { type AgentMessage, type Matched, matchMessages, summaryIndexIn } from "./match-messages.ts";
export { hasCompatFlag, isVirtual } from "./model.ts";
export {
	CLASSIFIER_USAGE,
	FOLDING,
	LEVEL_CHOICE_ENTRIES,
	ORDER_GUIDELINE,
	PACKAGE_BY_TOOL,
	RECALL_TOOL,
	recallInRead,
} from "./own-names.ts";
export { foldOf, projectedResult, sightOf, unfoldedResult } from "./sight.ts";
export {
	carriedCalls,
	carriedRangeIn,
	isRecordCompaction,
	latestCompactionDetails,
	type NotedWindow,
	recordCompaction,
	windows,
} from "./window.ts";
