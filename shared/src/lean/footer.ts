// The packages share one item in pi's footer, such as "lean: $4.20/$20 today · saved $1.12 · thinking low".
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { fieldsOf } from "../text/index.ts";

const STATUS_KEY = "pi-lean";
const CHANNEL = "pi-lean/footer/v1";
/** pi cuts a footer that is too long at its end, so what may cost money comes first. */
const PARTS = ["limit", "next prompt", "plan", "saved", "thinking"] as const;
type Part = (typeof PARTS)[number];

/** Each package bundles its own copy of this module, so each keeps its own map of every footer part to its text. */
const textsByPackage = new WeakMap<ExtensionAPI, Map<unknown, string | undefined>>();

/** Call this while the extension loads, before any package shows anything. */
export function followFooter(pi: ExtensionAPI): void {
	const texts = new Map<unknown, string | undefined>();
	textsByPackage.set(pi, texts);
	// This runs while pi starts, so it does without a schema.
	pi.events.on(CHANNEL, (change) => {
		const { part, text } = fieldsOf(change);
		if (typeof text === "string" || text === undefined) texts.set(part, text);
	});
}

/** Sets the text of one part. Without a text, the part is removed. */
export function showInFooter(pi: ExtensionAPI, { ui }: Pick<ExtensionContext, "ui">, part: Part, text?: string): void {
	const texts = textsByPackage.get(pi);
	// Skip unchanged text, since an RPC client gets a message for each update. A part's first update is always sent,
	// because the client may still show the previous session's text.
	if (texts?.has(part) && texts.get(part) === text) return;
	pi.events.emit(CHANNEL, { part, text });
	const shown = PARTS.flatMap((each) => texts?.get(each) || []);
	ui.setStatus(STATUS_KEY, shown.length > 0 ? `lean: ${shown.join(" · ")}` : undefined);
}
