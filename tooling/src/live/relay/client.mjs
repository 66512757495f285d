// Passes a request or a reply between a shell and the agent, which listens on a socket beside this file.
import { existsSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";

const [action, argument] = process.argv.slice(2);

async function ask() {
	const reply = action !== "reply" ? undefined : argument ? readFileSync(argument, "utf8") : await text(process.stdin);
	const socket = connect(join(import.meta.dirname, "socket"));
	socket.end(JSON.stringify({ action, argument, reply }));
	const answer = await text(socket).catch(() => "");
	if (answer) return JSON.parse(answer);
	if (existsSync(join(import.meta.dirname, "finished"))) return { output: "FINISHED. The conversation is over." };
	return { error: "The agent is not running." };
}

const { output, error } = await ask().catch(({ message }) => ({ error: message }));
if (error) process.exitCode = 1;
console.log(error ?? output);
