import { readdirSync, readFileSync, rmdirSync } from "node:fs";

/** @typedef {Record<string, unknown>} JsonObject */

/**
 * @param {unknown} value
 * @returns {value is JsonObject}
 */
export const isRecord = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** @param {unknown} value */
export const fieldsOf = (value) => (isRecord(value) ? value : {});

/**
 * @param {unknown} value
 * @returns {unknown[]}
 */
export const itemsOf = (value) => (Array.isArray(value) ? value : []);

/** @param {unknown} value */
export const stringsIn = (value) => itemsOf(value).filter((item) => typeof item === "string");

/**
 * Takes a byte order mark, and a blank text as an empty object.
 * @param {string} text
 * @returns {unknown}
 */
export const parseJson = (text) => JSON.parse(text.trim() || "{}");

/** @param {string} file Empty if it is missing or broken. */
export function readJsonOrNothing(file) {
	try {
		return fieldsOf(parseJson(readFileSync(file, "utf8")));
	} catch {
		return {};
	}
}

/** @param {string} folder Empty if it is no folder. */
export function namesIn(folder) {
	try {
		return readdirSync(folder);
	} catch {
		return [];
	}
}

/** @param {string} folder */
export function removeIfEmpty(folder) {
	try {
		rmdirSync(folder);
	} catch {
		// It is missing, or still holds something.
	}
}
