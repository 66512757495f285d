// The built-in classifier, with the weights that the package ships.
import type { Rating } from "../../levels.ts";
import { rateWithModel } from "./model.ts";
import saved from "./weights.json" with { type: "json" };

const model = { weights: new Int8Array(Buffer.from(saved.base64, "base64")), scale: saved.scale };

export const classify = (text: string): Rating => rateWithModel(model, text);
