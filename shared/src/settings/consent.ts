// Asks the user about each "wish": a value in a project's config that would loosen the user's settings. Nothing waits
// for the answer, because pi reads no RPC input while it starts, and a client need not answer at all. Until the answer
// comes, the user's own values apply.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { messageOf, plural, printable } from "../text/index.ts";
import { tell } from "../ui/tell.ts";
import { identityOf, saveAnswers, type Wish } from "./answers.ts";
import { type ConfigSpec, configFiles, type LoadedConfig, loadConfig } from "./config.ts";
import { commandOf, describeWish } from "./describe-wishes.ts";

/** The refusal comes first, so that an Enter that was meant for the editor allows nothing. */
const REFUSE = "Keep my settings";
const ALLOW = "Allow for this project";
/** An answer covers only what was shown, and a dialog must fit the screen. */
const MAX_SHOWN_WISHES = 10;

export const PROJECT_ACTION_DESCRIPTION = "Allow or refuse what this project's config wants";

export interface Consent<Config> {
	/** Reads the config files anew, and tells the user once about each new wish. */
	load(ctx: ExtensionContext): LoadedConfig<Config>;
	/** Runs `/<command> project [allow|refuse]`, and tells the user the outcome. */
	runCommand(ctx: ExtensionContext, argument: string): Promise<void>;
}

const isUnanswered = ({ isAllowed }: Wish): boolean => isAllowed === undefined;

/** Call this before adding any `session_start` handler that loads the config. */
export function trackConsent<Config extends object>(
	pi: ExtensionAPI,
	spec: ConfigSpec<Config>,
	onAnswer: (ctx: ExtensionContext) => void = () => {},
): Consent<Config> {
	const command = commandOf(spec);
	const toldWishes = new Set<string>();
	/** Aborting this closes the open dialog. After /new, /reload or exit, the dialog's `ctx` must not be touched. */
	let dialog = new AbortController();

	function listWishes(wishes: Wish[], userConfig: Config): string {
		const shown = wishes.slice(0, MAX_SHOWN_WISHES).map((wish) => `  ${describeWish(spec, userConfig, wish)}`);
		const hidden = wishes.length - shown.length;
		if (hidden > 0) shown.push(`  (${plural(hidden, "more wish", "more wishes")} will follow)`);
		return shown.join("\n");
	}
	function describeRequest(ctx: ExtensionContext, wishes: Wish[], userConfig: Config): string {
		const file = printable(configFiles(spec.packageName, ctx.cwd).project);
		return `${command}: this project wants to loosen your settings, in ${file}:\n${listWishes(wishes, userConfig)}`;
	}
	const howToAnswer = `Your own settings hold until you answer with /${command} project allow or /${command} project refuse.`;
	const tellRequest = (ctx: ExtensionContext, wishes: Wish[], userConfig: Config) =>
		tell(ctx, `${describeRequest(ctx, wishes, userConfig)}\n${howToAnswer}`, "warning");

	async function save(ctx: ExtensionContext, wishes: Wish[], userConfig: Config, isAllowed: boolean): Promise<void> {
		const { signal } = dialog;
		const answers = wishes.slice(0, MAX_SHOWN_WISHES).map((wish) => ({ ...wish, isAllowed }));
		const failure = await saveAnswers(spec.packageName, ctx.cwd, answers).catch(messageOf);
		if (signal.aborted) return;
		if (failure) return tell(ctx, `${command}: ${failure}. Your answer was not saved, and does not apply.`, "error");
		onAnswer(ctx);
		const outcome = `${command}: ${isAllowed ? "allowed" : "refused"} for this project:`;
		tell(ctx, `${outcome}\n${listWishes(wishes, userConfig)}\nTo change that, use /${command} project.`);
	}

	function closeDialog(): void {
		dialog.abort();
		dialog = new AbortController();
	}
	function ask(ctx: ExtensionContext, wishes: Wish[], userConfig: Config): void {
		closeDialog();
		const { signal } = dialog;
		for (const wish of wishes) toldWishes.add(identityOf(wish));
		// An RPC client may never show the dialog, so the request also goes out as a notice.
		if (ctx.mode !== "tui") tellRequest(ctx, wishes, userConfig);
		if (!ctx.hasUI) return;
		const options = { signal, blockedKind: "permission" as const };
		ctx.ui
			.select(describeRequest(ctx, wishes, userConfig), [REFUSE, ALLOW], options)
			.then((choice) => {
				if (signal.aborted) return;
				if (choice === ALLOW || choice === REFUSE) return save(ctx, wishes, userConfig, choice === ALLOW);
				if (ctx.mode === "tui" && wishes.some(isUnanswered)) tell(ctx, `${command}: ${howToAnswer}`);
			})
			// Only a session that was ended without a shutdown event gets here, and it has nobody left to tell.
			.catch(() => {});
	}

	pi.on("session_start", (_event, ctx) => {
		const { wishes, userConfig } = loadConfig(spec, ctx);
		if (wishes.some(isUnanswered)) ask(ctx, wishes.filter(isUnanswered), userConfig);
	});
	pi.on("session_shutdown", closeDialog);

	return {
		load(ctx) {
			const loaded = loadConfig(spec, ctx);
			// A wish that appears during a session gets no dialog, which would swallow the keys that the user is typing.
			const fresh = loaded.wishes.filter((wish) => isUnanswered(wish) && !toldWishes.has(identityOf(wish)));
			for (const wish of fresh) toldWishes.add(identityOf(wish));
			if (fresh.length > 0) tellRequest(ctx, fresh, loaded.userConfig);
			return loaded;
		},
		async runCommand(ctx, argument) {
			const action = argument.trim().toLowerCase();
			if (!["", "allow", "refuse"].includes(action))
				return tell(ctx, `${command}: "${argument}" is no answer. Use /${command} project [allow|refuse]`, "error");
			const { wishes, userConfig } = loadConfig(spec, ctx);
			if (wishes.length === 0) return tell(ctx, `${command}: this project wants nothing that needs your consent.`);
			// Only the first wishes are shown. Those not yet done come first, so that repeating the command reaches them all.
			const isDone = (wish: Wish) => (action ? wish.isAllowed === (action === "allow") : !isUnanswered(wish));
			const inOrder = wishes.toSorted((a, b) => Number(isDone(a)) - Number(isDone(b)));
			if (!action) return ask(ctx, inOrder, userConfig);
			closeDialog();
			await save(ctx, inOrder, userConfig, action === "allow");
		},
	};
}
