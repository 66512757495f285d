// What the user typed after a script's name.
import { resolve } from "node:path";

/** The arguments, without the `--` that npm and pnpm pass on. */
export const typedArguments = (): string[] => process.argv.slice(2).filter((argument) => argument !== "--");

/** pnpm runs a script in the workspace's root, but a typed path starts from the folder that the user is in. */
export const resolveTyped = (path: string): string => resolve(process.env.INIT_CWD ?? ".", path);
