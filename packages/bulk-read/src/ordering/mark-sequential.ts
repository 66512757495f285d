// A reach into pi beyond its API for extensions. That API cannot change how one of pi's own tools is run, except by
// registering a replacement. But a replacement would shadow another extension's `edit` that is registered later, or the
// one that a program embedding pi supplies, and so could send an edit meant for a sandbox to the local disk.
import type { AgentSession } from "@earendil-works/pi-coding-agent";

/**
 * pi runs all of a reply's calls in order if any called tool is sequential. The tool of the coming turn is marked, and so
 * is the definition from which pi makes that tool again whenever an extension registers another one.
 */
export function markSequential(session: AgentSession, toolName: string): void {
	const tool = session.agent.state.tools.find(({ name }) => name === toolName);
	for (const each of [tool, session.getToolDefinition(toolName)]) if (each) each.executionMode = "sequential";
}
