/** How long a test waits for something that is sure to happen. Only a failing test ever takes this long. */
export const PATIENCE_MS = 120_000;

/** For a test that starts pi's own command. It outlasts one wait, so that the wait's error is the one reported. */
export const PROCESS_TEST_MS = 300_000;
