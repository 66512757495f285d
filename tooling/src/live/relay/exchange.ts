// The exchange between pi, which makes requests, and a player, who reads and answers them from a shell.
import { EventEmitter, once } from "node:events";
import type { AssistantMessage, Message } from "@earendil-works/pi-ai";
import { parseReply, renderMessage, splitIntoPages } from "./transcript.ts";

const STOP = "STOP. Your part is over, and someone else will go on from here. Run nothing more.";

export interface PlayerCommand {
	action?: string;
	argument?: string;
	reply?: string;
}

export interface Exchange {
	/** pi's side. Resolves with the player's reply. */
	ask(request: readonly Message[]): Promise<AssistantMessage>;
	/** The player's side. Resolves with what to print, or rejects with what was wrong. */
	serve(command: PlayerCommand): Promise<string>;
}

interface OpenRequest {
	messages: string[];
	answer(reply: AssistantMessage): void;
}

/** `command` is what a player types. `onNewPlayer` is called when a request is first shown to someone new. */
export function createExchange(command: string, onNewPlayer: () => void): Exchange {
	const arrivals = new EventEmitter();
	let open: OpenRequest | undefined;
	let hasPlayer = false;
	/** The messages that the player has been shown or has written. */
	let seen: string[] = [];
	let pages: string[] = [];
	let unreadPages = new Set<number>();

	const nextRequest = async (): Promise<OpenRequest> => open ?? (await once(arrivals, "request"))[0];
	const commandsForUnreadPages = () => [...unreadPages].map((number) => `${command} page ${number}`).join("\n");

	function printPage(number: number): string {
		const page = pages[number - 1];
		if (page === undefined) throw new Error(`The pages are numbered from 1 to ${pages.length}.`);
		unreadPages.delete(number);
		if (pages.length === 1) return page;
		const others = `. Read the others too, each in a shell call of its own:\n${commandsForUnreadPages()}`;
		return `${page}\n-------- end of page ${number} of ${pages.length}${number === 1 && unreadPages.size > 0 ? others : ""}`;
	}

	function printFrom(firstMessage: number, { messages }: OpenRequest): string {
		seen = messages;
		pages = splitIntoPages(messages.slice(firstMessage).join("\n"));
		unreadPages = new Set(pages.map((_, index) => index + 1));
		return printPage(1);
	}

	async function show(): Promise<string> {
		const request = await nextRequest();
		if (!hasPlayer) onNewPlayer();
		hasPlayer = true;
		return printFrom(0, request);
	}

	async function reply(json: string): Promise<string> {
		if (!hasPlayer) throw new Error("The reply was not sent: you have not been shown this request.");
		if (!open) throw new Error("The reply was not sent: the agent is still working on your last one.");
		if (unreadPages.size > 0) throw new Error(`The reply was not sent. First read:\n${commandsForUnreadPages()}`);
		const message = parseReply(json);
		seen = [...seen, renderMessage(message, seen.length)];
		open.answer(message);
		open = undefined;
		const request = await nextRequest();
		if (seen.every((text, index) => text === request.messages[index])) return printFrom(seen.length, request);
		// A fold or a compaction has changed the request. This player would remember what the model is no longer sent.
		hasPlayer = false;
		pages = [];
		return STOP;
	}

	return {
		ask: (request) =>
			new Promise((answer) => {
				open = { messages: request.map(renderMessage), answer };
				arrivals.emit("request", open);
			}),
		async serve({ action, argument, reply: json = "" }) {
			if (action === "show") return show();
			if (action === "page") return printPage(Number(argument));
			if (action === "reply") return reply(json);
			throw new Error(`Usage: ${command} show | page NUMBER | reply [FILE]`);
		},
	};
}
