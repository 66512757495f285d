// /smart-reader what-if [--model PROVIDER/ID] [SESSION|FOLDER]

import { join } from "node:path";
import { type ExtensionCommandContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { type Prices, TOKENS_PER_PRICE } from "@pi-lean/core/cost";
import { pricesOf } from "@pi-lean/core/cost/model";
import { resolvePath } from "@pi-lean/core/files";
import type { History } from "../state.ts";
import { describeWhatIf } from "./describe-what-if.ts";
import type { OtherModel } from "./estimate-session.ts";
import { checkPaths, whatIf } from "./what-if.ts";

const STATUS_KEY = "pi-smart-reader/what-if";
/** `--model NAME`, `--model=NAME`, or `--model` with its name forgotten. */
const MODEL_OPTION = /(?:^|\s)--model(?:[ =]+(\S+)|$)/;
const IN_QUOTES = /^(["'])(.*)\1$/s;

function modelNamed(name: string | undefined, { modelRegistry }: ExtensionCommandContext): OtherModel {
	if (!name) throw new Error("--model needs a model, such as anthropic/claude-opus-5-6");
	const models = [...modelRegistry.getAvailable(), ...modelRegistry.getAll()];
	const model = models.find(({ provider, id }) => `${provider}/${id}` === name) ?? models.find(({ id }) => id === name);
	if (!model) throw new Error(`pi knows no model "${name}". /model lists them`);
	if (!(model.cost.input > 0)) throw new Error(`${name} has no prices`);
	const inputPrice = model.cost.input / TOKENS_PER_PRICE;
	/** The prices per token for a request of this size. `pricesOf` gives them as multiples of the input price. */
	function dollarsAt(tokens: number): Prices {
		const { cached, uncached, output } = pricesOf(model, tokens);
		return { cached: cached * inputPrice, uncached: uncached * inputPrice, output: output * inputPrice };
	}
	const thresholds = (model.cost.tiers ?? []).map(({ inputTokensAbove }) => inputTokensAbove).sort((a, b) => a - b);
	const tiers = thresholds.map((above) => ({ above, prices: dollarsAt(above + 1) }));
	return { name: `${model.provider}/${model.id}`, prices: dollarsAt(1), tiers, window: model.contextWindow };
}

export async function whatIfInPi(ctx: ExtensionCommandContext, words: string, { settings }: History): Promise<string> {
	const option = MODEL_OPTION.exec(words);
	const otherModel = option ? modelNamed(option[1], ctx) : undefined;
	const typed = words.replace(MODEL_OPTION, "").trim().replace(IN_QUOTES, "$2");
	const named = typed ? [await resolvePath(typed, ctx.cwd)] : [];
	checkPaths(named);
	const paths = typed ? named : [join(getAgentDir(), "sessions"), ctx.sessionManager.getSessionDir()];
	const { ui } = ctx;
	const onProgress = (share: number) => ui.setStatus(STATUS_KEY, `what-if: replaying, ${Math.floor(100 * share)}%`);
	try {
		return describeWhatIf(await whatIf({ paths, config: settings(ctx).config, otherModel, onProgress })).join("\n");
	} finally {
		ui.setStatus(STATUS_KEY, undefined);
	}
}
