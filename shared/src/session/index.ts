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
	isTaggedAsDeferred,
	LOAD_TOOL,
	tagAsDeferred,
	withoutDeferredDeclarations,
	withoutDeferredTag,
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
export { conversationOf, incrementalReducer, perConversation } from "./follow-branch.ts";
export {
	detailsOfResult,
	type FileView,
	type ResultDetails,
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
	isOwnCompaction,
	latestCompactionDetails,
	type NotedWindow,
	ownCompactionDetails,
	windowEntries,
} from "./window.ts";
