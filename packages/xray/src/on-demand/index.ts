// Tools and skills on demand. A deferred tool stays active, so its extension's hooks and other tools' calls of it go on
// working. Only its declaration is left out of requests, until the model asks for it with `load_tools`.
import type {
	BuildSystemPromptOptions,
	ExtensionAPI,
	ExtensionContext,
	Skill,
	ToolInfo,
} from "@earendil-works/pi-coding-agent";
import { deferredNow } from "@pi-lean/core/events";
import { withoutSkills } from "@pi-lean/core/inventory";
import { type Conversation, conversationOf, LOAD_TOOL, withoutDeferredDeclarations } from "@pi-lean/core/session";
import { plural } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import type { ToolSwitcher } from "../tools/keep-tools-off.ts";
import { readLists } from "../tools/tool-list.ts";
import { CODEMODE_REASON, listedByCodemode } from "./codemode-only.ts";
import {
	changesFromLists,
	type DeferralChange,
	deferralEntries,
	deferralsAfter,
	followsSavedLists,
	hasDeferrals,
	isSkillDeferredBy,
	isToolDeferredBy,
} from "./deferrals.ts";
import { describeLoader } from "./describe-loader.ts";
import type { Catalogue } from "./load.ts";
import { hiddenTools, loaderTool } from "./loader-tool.ts";
import { type LoadingMode, loadingModeFor, mustKeepLoader } from "./loading-mode.ts";
import { routeCalls } from "./route-calls.ts";

export interface OnDemand {
	/** Whether this conversation defers the tool. That stays true once the tool has been loaded. */
	defersTool(tool: ToolInfo): boolean;
	defersSkill(name: string): boolean;
	loadedTools(): string[];
	/** The prompt snippet by which `load_tools` lists the tool, or would if the tool were deferred now. */
	snippetOf(tool: ToolInfo): string | undefined;
	/** The reason why nothing can be deferred in this pi, if there is one. */
	whyUnavailable(): string | undefined;
	/** Applies a change of what is deferred or loaded to the running conversation. */
	apply(change: DeferralChange, ctx: ExtensionContext): void;
	/** Reads again what this conversation defers. */
	refresh(ctx: ExtensionContext): void;
}

const changesStoredIn = (conversation: Conversation): DeferralChange[] =>
	deferralEntries.allIn(conversation).map(({ data }) => data);

export function loadOnDemand(pi: ExtensionAPI, switcher: ToolSwitcher): OnDemand {
	let deferrals = deferralsAfter([]);
	let mode: LoadingMode = "declare";
	let keepsLoader = false;
	/** Nothing is stored in the session yet, so the config's lists apply (see `followsSavedLists`). */
	let followsConfig = true;
	/** pi gives its skills and its tools' prompt snippets only to a run and to a command, so the latest are kept. */
	let skills: readonly Skill[] = [];
	let knownSnippets = new Map<string, string>();
	/** The mode and description with which `load_tools` was last registered. */
	let loaderRegisteredAs: string | undefined;

	const isLoaderActive = () => loaderRegisteredAs !== undefined && pi.getActiveTools().includes(LOAD_TOOL);

	const deferredSkills = () =>
		skills.filter(
			({ name, disableModelInvocation }) => !disableModelInvocation && isSkillDeferredBy(deferrals.skills, name),
		);

	function catalogueFor(active = pi.getActiveTools()): Catalogue {
		const activeNames = new Set(active);
		const isListedByCodemode = listedByCodemode(pi, active);
		const isDeferred = (tool: ToolInfo) =>
			isToolDeferredBy(deferrals.tools, tool) && !switcher.isHidden(tool.name) && !isListedByCodemode(tool);
		const tools = pi.getAllTools().filter((tool) => activeNames.has(tool.name) && isDeferred(tool));
		const deferredNames = new Set(tools.map(({ name }) => name));
		const declared = active.filter((name) => !deferredNames.has(name));
		const snippets = followsConfig ? knownSnippets : deferrals.snippets;
		return { mode, tools, loaded: deferrals.loaded, snippets, skills: deferredSkills(), declared, keepsLoader };
	}

	function whyUnavailable(): string | undefined {
		if (switcher.isOff(LOAD_TOOL)) return `you have turned ${LOAD_TOOL} off`;
		const isPresent = pi.getAllTools().some(({ name }) => name === LOAD_TOOL);
		if (loaderRegisteredAs === undefined)
			return isPresent ? `another extension has a tool named ${LOAD_TOOL}` : undefined;
		return isPresent ? undefined : `pi was started with a list of tools that leaves ${LOAD_TOOL} out`;
	}

	/** `load_tools` is registered only once something is deferred, so requests are unchanged until then. */
	function updateLoader(): void {
		const isNeeded = hasDeferrals(deferrals) && !whyUnavailable();
		if (!isNeeded && loaderRegisteredAs === undefined) return;
		const description = describeLoader(catalogueFor());
		if (isNeeded && loaderRegisteredAs !== mode + description) {
			loaderRegisteredAs = mode + description;
			pi.registerTool(loaderTool(catalogueFor, (loaded, ctx) => apply({ version: 1, loaded }, ctx)));
		}
		// Setting the active tools also makes pi ask again which ones are hidden.
		const others = pi.getActiveTools().filter((name) => name !== LOAD_TOOL);
		pi.setActiveTools(isNeeded ? [...others, LOAD_TOOL] : others);
	}

	function refresh(ctx: ExtensionContext): void {
		const conversation = conversationOf(ctx.sessionManager);
		followsConfig = followsSavedLists(conversation);
		deferrals = deferralsAfter(followsConfig ? changesFromLists(readLists(ctx)) : changesStoredIn(conversation));
		mode = loadingModeFor(ctx.model);
		keepsLoader = hasDeferrals(deferrals) && mustKeepLoader(conversation, ctx.model);
		updateLoader();
	}

	/** Stores the change, with the snippets of the tools that it newly defers. Tools deferred earlier keep theirs. */
	function store(change: DeferralChange, ctx: ExtensionContext): void {
		const earlier = changesStoredIn(conversationOf(ctx.sessionManager));
		const before = deferralsAfter(earlier).tools;
		const after = deferralsAfter([...earlier, change]).tools;
		const newlyDeferred = pi
			.getAllTools()
			.filter((tool) => isToolDeferredBy(after, tool) && !isToolDeferredBy(before, tool));
		const snippets = [...knownSnippets].filter(([name]) => newlyDeferred.some((tool) => tool.name === name));
		deferralEntries.append(pi, { ...change, ...(snippets.length > 0 && { snippets: Object.fromEntries(snippets) }) });
	}

	function apply(change: DeferralChange, ctx: ExtensionContext): void {
		if (!followsSavedLists(conversationOf(ctx.sessionManager))) store(change, ctx);
		refresh(ctx);
	}

	function notePromptOptions(options: BuildSystemPromptOptions): void {
		skills = options.skills ?? [];
		knownSnippets = new Map(Object.entries(options.toolSnippets ?? {}));
	}

	function whyDeferralsAreIgnored(): string | undefined {
		if (!hasDeferrals(deferrals)) return undefined;
		const unavailable = whyUnavailable();
		if (unavailable) return `nothing is deferred, because ${unavailable}`;
		const listed = pi.getAllTools().filter(listedByCodemode(pi));
		const count = listed.filter((tool) => isToolDeferredBy(deferrals.tools, tool)).length;
		return count > 0 ? `${plural(count, "tool is", "tools are")} not deferred, because ${CODEMODE_REASON}` : undefined;
	}

	pi.on("session_start", (_event, ctx) => {
		refresh(ctx);
		const problem = whyDeferralsAreIgnored();
		if (problem) tell(ctx, `xray: ${problem}.`, "info");
	});
	pi.on("session_tree", (_event, ctx) => refresh(ctx));
	pi.on("model_select", (_event, ctx) => refresh(ctx));
	pi.on("before_agent_start", ({ systemPromptOptions: options }, ctx) => {
		notePromptOptions(options);
		// From its first request on, a conversation keeps the lists that it started with.
		if (followsSavedLists(conversationOf(ctx.sessionManager)))
			for (const change of changesFromLists(readLists(ctx))) store(change, ctx);
		refresh(ctx);
		const deferred = isLoaderActive() ? deferredSkills() : [];
		if (deferred.length === 0) return;
		options.skills = skills.map((skill) =>
			deferred.includes(skill) ? { ...skill, disableModelInvocation: true } : skill,
		);
		// An earlier extension may have replaced the whole prompt by a copy of pi's text.
		if (options.forceSystemPrompt) options.forceSystemPrompt = withoutSkills(options.forceSystemPrompt, deferred);
	});
	pi.on("context_with_system", ({ messages }) => {
		const shown = withoutDeferredDeclarations(messages);
		return shown && { messages: shown };
	});
	const stopDeferring = (tools: string[], ctx: ExtensionContext) =>
		apply({ version: 1, tools: Object.fromEntries(tools.map((name) => [name, false])) }, ctx);
	routeCalls(pi, () => (isLoaderActive() ? catalogueFor() : undefined), stopDeferring);
	deferredNow.on(pi.events, ({ ctx, respond }) => {
		notePromptOptions(ctx.getSystemPromptOptions());
		updateLoader();
		if (!isLoaderActive()) return;
		const catalogue = catalogueFor();
		respond({
			tools: new Set(hiddenTools(catalogue).map(({ name }) => name)),
			skills: new Set(catalogue.skills.map(({ filePath }) => filePath)),
		});
	});

	return {
		defersTool: (tool) => isLoaderActive() && isToolDeferredBy(deferrals.tools, tool) && !listedByCodemode(pi)(tool),
		defersSkill: (name) => isLoaderActive() && isSkillDeferredBy(deferrals.skills, name),
		loadedTools: () => [...deferrals.loaded],
		snippetOf: (tool) =>
			(!followsConfig && isToolDeferredBy(deferrals.tools, tool) ? deferrals.snippets : knownSnippets).get(tool.name),
		whyUnavailable,
		apply,
		refresh,
	};
}
