// A project's config can come with a cloned repository, so by itself it may only tighten what the user has set.
// Each setting says with one of these rules what tightening means for it.

/**
 * Whether a project's value only tightens the user's. A list or a table is judged entry by entry, so `wanted` then
 * holds a single entry. A value that does not pass needs the user's consent.
 */
export type ProjectRule<Value> = (wanted: Value, usersValue: Value) => boolean;

/** For a setting that turns a feature on or off. */
export const mayTurnOff: ProjectRule<boolean> = (wanted, usersValue) => !wanted || usersValue;

/** For a ceiling, such as a limit on spending. */
export const mayLower: ProjectRule<number> = (wanted, usersValue) => wanted <= usersValue;

export const mayRaise: ProjectRule<number> = (wanted, usersValue) => wanted >= usersValue;

/** For a list in which every entry restricts something. */
export const mayAdd: ProjectRule<readonly unknown[]> = () => true;

/** For a setting that loosens something whichever way it moves. */
export const mayNotChange: ProjectRule<unknown> = (wanted, usersValue) => wanted === usersValue;
