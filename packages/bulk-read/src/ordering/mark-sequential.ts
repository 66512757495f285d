// The only reach into pi beyond its API for extensions. That API cannot change how one of pi's own tools is run, except by
// registering a replacement. But a replacement would shadow another extension's `edit` that is registered later, or the
// one that a program embedding pi supplies, and so could send an edit meant for a sandbox to the local disk.
import { AgentSession, type ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** `pi.getAllTools()` calls the session's method of that name, so that method is swapped for the length of one call. */
export function findSession(pi: ExtensionAPI): AgentSession {
	const { prototype } = AgentSession;
	const { getAllTools } = prototype;
	const callers: AgentSession[] = [];
	prototype.getAllTools = function (this: AgentSession) {
		callers.push(this);
		return [];
	};
	try {
		pi.getAllTools();
	} finally {
		prototype.getAllTools = getAllTools;
	}
	const [session] = callers;
	if (!session) throw new Error("this version of pi does not give access to its session");
	return session;
}

/**
 * pi runs all of a reply's calls in order if any called tool is sequential. The tool of the coming turn is marked, and so
 * is the definition from which pi makes that tool again whenever an extension registers another one.
 */
export function markSequential(session: AgentSession, toolName: string): void {
	const tool = session.agent.state.tools.find(({ name }) => name === toolName);
	for (const each of [tool, session.getToolDefinition(toolName)]) if (each) each.executionMode = "sequential";
}
