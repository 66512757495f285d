/** The texts that are there, from a list in which some are written as `condition && text`. */
export const nonEmpty = (texts: (string | false | undefined)[]): string[] => texts.flatMap((text) => text || []);
