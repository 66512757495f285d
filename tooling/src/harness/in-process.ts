// pi through its SDK, in this process.
import { dirname, join } from "node:path";
import type { FauxProviderHandle, Message } from "@earendil-works/pi-ai";
import {
	type AgentSession,
	createAgentSession,
	DefaultResourceLoader,
	type InlineExtension,
	ModelRuntime,
	SessionManager,
	SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { createScratch, type Files, type Scratch } from "./scratch.ts";
import {
	type Call,
	createScriptedModel,
	type ModelName,
	repliesFor,
	resultsIn,
	type SentResult,
	type Turn,
} from "./script.ts";

export interface PiOptions {
	/** Extension factories, in load order. */
	extensions?: InlineExtension[];
	/** Folders of built packages. */
	packages?: string[];
	files?: Files;
	/** Files under the agent folder. */
	agentFiles?: Files;
	/** As pi's `--tools`. */
	tools?: string[];
	projectTrusted?: boolean;
	contextWindow?: number;
	/** Set on the scripted model, such as its `compat`. */
	model?: ModelName & Record<string, unknown>;
	/** Runs before pi starts, for files that must name the scratch folders. */
	prepare?(scratch: Scratch): void;
	/** A session file to go on with, relative to the agent folder. */
	resume?: string;
	/** The user's answer to every yes-or-no question. */
	confirms?: boolean;
	/** The start of the option that the user picks in every list. Without it, the user dismisses the list. */
	chooses?: string;
}

export interface Notice {
	level: string;
	text: string;
}

export interface Pi extends Scratch {
	readonly session: AgentSession;
	/** For replies that a list of turns cannot give. */
	model: FauxProviderHandle;
	/** Every request that the model received. */
	requests: Message[][];
	/** The thinking level of each request. */
	levels: string[];
	/** What extensions show in the footer, by key. */
	footer: Map<string, string | undefined>;
	/** Everything that extensions told the user. */
	notices: Notice[];
	/** Sends a prompt, plays the turns, and returns the tool results that the model was sent. */
	run(prompt: string, turns: Turn[]): Promise<SentResult[]>;
	/** Like `run`, for a single call. */
	call(call: Call, prompt?: string): Promise<SentResult>;
	/** Runs a slash command and returns what it told the user. */
	command(line: string): Promise<Notice[]>;
	/** Compacts the conversation, with a scripted summary. */
	compact(): Promise<void>;
	/** Starts pi again, on this session's file or on a new session. */
	restart(session: "resume" | "new"): Promise<void>;
	close(): void;
}

/** Sets environment variables, from which pi reads its folders. Returns a function that restores them. */
function setEnv(env: Record<string, string>): () => void {
	const before = Object.keys(env).map((name) => [name, process.env[name]] as const);
	Object.assign(process.env, env);
	return () => {
		for (const [name, value] of before) {
			if (value === undefined) delete process.env[name];
			else process.env[name] = value;
		}
	};
}

const unsupported = () => Promise.reject(new Error("This needs pi's own command: use runPi or openRpc"));

export async function startPi(options: PiOptions = {}): Promise<Pi> {
	const scratch = createScratch(options.files);
	const { cwd, agentDir } = scratch;
	for (const [path, content] of Object.entries(options.agentFiles ?? {}))
		scratch.write({ [join(agentDir, path)]: content });
	options.prepare?.(scratch);
	const restoreEnv = setEnv(scratch.env);
	const model = createScriptedModel(options.contextWindow, options.model);
	Object.assign(model.getModel(), options.model);
	const requests: Message[][] = [];
	const levels: string[] = [];
	const footer = new Map<string, string | undefined>();
	const notices: Notice[] = [];
	const errors: string[] = [];
	const sessionDir = join(agentDir, "sessions");

	async function open(sessionManager: SessionManager): Promise<AgentSession> {
		const modelRuntime = await ModelRuntime.create({
			authPath: join(agentDir, "auth.json"),
			modelsPath: join(agentDir, "models.json"),
			refreshOnCreate: false,
		});
		modelRuntime.registerNativeProvider(model.provider);
		// Registering starts a refresh, which would make the agent folder again if it came after the clean-up.
		await modelRuntime.refresh({ allowNetwork: false });
		const settingsManager = SettingsManager.create(cwd, agentDir, { projectTrusted: options.projectTrusted ?? true });
		const base = { cwd, agentDir, settingsManager };
		const resourceLoader = new DefaultResourceLoader({
			...base,
			// pi also looks in the folders above, which are not the test's.
			agentsFilesOverride: ({ agentsFiles }) => ({
				agentsFiles: agentsFiles.filter(({ path }) => path.startsWith(dirname(cwd))),
			}),
			extensionFactories: options.extensions,
			additionalExtensionPaths: options.packages,
		});
		await resourceLoader.reload();
		errors.push(...resourceLoader.getExtensions().errors.map(({ path, error }) => `${path}: ${error}`));
		const parts = { model: model.getModel(), modelRuntime, resourceLoader, sessionManager, tools: options.tools };
		const { session } = await createAgentSession({ ...base, ...parts });
		await session.bindExtensions({
			mode: "rpc",
			uiContext: {
				...session.extensionRunner.getUIContext(),
				notify: (text, level = "info") => void notices.push({ level, text }),
				setStatus: (key, text) => void footer.set(key, text),
				confirm: async (_title, text) => {
					notices.push({ level: "question", text });
					return options.confirms ?? false;
				},
				select: async (title, choices) => {
					notices.push({ level: "question", text: title });
					return choices.find((choice) => options.chooses !== undefined && choice.startsWith(options.chooses));
				},
			},
			commandContextActions: {
				waitForIdle: () => session.waitForIdle(),
				reload: () => session.reload(),
				newSession: unsupported,
				fork: unsupported,
				navigateTree: unsupported,
				switchSession: unsupported,
			},
			onError: ({ event, error }) => void errors.push(`${event}: ${error}`),
		});
		return session;
	}

	function noteRequest(messages: Message[], level: string): void {
		requests.push([...messages]);
		levels.push(level);
	}
	function throwErrors(): void {
		if (errors.length > 0) throw new Error(`An extension failed in pi: ${errors.splice(0).join("; ")}`);
	}

	const { resume } = options;
	let session = await open(
		resume ? SessionManager.open(join(agentDir, resume)) : SessionManager.create(cwd, sessionDir),
	);
	throwErrors();
	const pi: Pi = {
		...scratch,
		get session() {
			return session;
		},
		model,
		requests,
		levels,
		footer,
		notices,
		async run(prompt, turns) {
			model.setResponses(repliesFor(turns, noteRequest));
			await session.prompt(prompt);
			throwErrors();
			return resultsIn(requests.at(-1));
		},
		async call(call, prompt = "Carry on.") {
			const [result] = await pi.run(prompt, [[call]]);
			if (!result) throw new Error(`The model was sent no result for ${call[0]}`);
			return result;
		},
		async command(line) {
			const before = notices.length;
			await session.prompt(line);
			throwErrors();
			return notices.slice(before);
		},
		async compact() {
			// A cut in the middle of a turn takes two summaries.
			model.setResponses(repliesFor(["A summary.", "A summary."], () => {}));
			await session.compact();
			throwErrors();
		},
		async restart(which) {
			const { sessionFile } = session;
			session.dispose();
			const isResumed = which === "resume" && sessionFile !== undefined;
			session = await open(isResumed ? SessionManager.open(sessionFile) : SessionManager.create(cwd, sessionDir));
			throwErrors();
		},
		close() {
			session.dispose();
			restoreEnv();
			scratch.remove();
		},
		[Symbol.dispose]: () => pi.close(),
	};
	return pi;
}
