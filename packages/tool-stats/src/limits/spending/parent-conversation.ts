// A sub-agent that runs as `pi --no-session` has no file whose place would show who started it. So its parent's
// conversation is handed down in the environment.
const VARIABLE = "PI_TOOL_STATS_PARENT";

export function handDownConversation(conversation: string): void {
	process.env[VARIABLE] = `${process.pid} ${conversation}`;
}

/** Undefined unless another process has handed a conversation down. */
export function parentConversation(): string | undefined {
	const [, pid, conversation] = /^(\d+) (.+)$/s.exec(process.env[VARIABLE] ?? "") ?? [];
	return Number(pid) === process.pid ? undefined : conversation;
}
