// pi's API for extensions gives no access to the session object that runs them.
import { AgentSession, type Extension, type ExtensionAPI } from "@earendil-works/pi-coding-agent";

/** `pi.getAllTools()` calls the session's method of that name, so a stand-in for that method can capture `this`. */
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

/** The extensions in the order in which their hooks run. Empty if this version of pi does not tell. */
export function loadedExtensions(pi: ExtensionAPI): Extension[] {
	try {
		return findSession(pi).resourceLoader.getExtensions().extensions;
	} catch {
		return [];
	}
}
