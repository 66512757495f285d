import type { Language } from "../languages/language.ts";

/** For the scans, the parses and the walk of one text. It leaves time to say so within a second. */
export const ALLOWED_MS = 800;

export const describeTimeout = ({ name }: Language): string => `parsing it as ${name} took more than ${ALLOWED_MS} ms`;
