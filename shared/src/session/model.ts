import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { fieldsOf } from "../text/index.ts";

/** Whether pi knows the model to have an ability. Each API has flags of its own, so their types share none. */
export function hasCompatFlag(model: ExtensionContext["model"], flag: string): boolean {
	return fieldsOf(model?.compat)[flag] === true;
}

/** A virtual model passes each request on to a real model, and its replies carry the real model's name. */
export const isVirtual = (model: ExtensionContext["model"]): boolean => model?.api === "pi-virtual";
