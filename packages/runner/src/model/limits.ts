// Limits on a job file. Each is far above any real job, and stops a malicious file from hanging the process.

/** The job and all the files that it includes, together. */
export const MAX_JOB_BYTES = 4 * 1024 * 1024;
export const MAX_INCLUDES = 100;
/** Blocks and lists inside each other, and substitutions that refer to substitutions. */
export const MAX_DEPTH = 64;
/** The most values visited while substituting. Every 16 characters of text count as one value. */
export const MAX_RESOLVE_STEPS = 2_000_000;
/** On an engine each subtask is a task, and terabytes need thousands. */
export const MAX_PARALLELISM = 4096;
export const MAX_REPLICAS = 256;
/** Tables that reach one transform or sink, counted once for each route. */
export const MAX_INPUT_TABLES = 10_000;

/** The time that a connector gets to give up its work after a failure or a stop, and to close. */
export const CLOSE_TIMEOUT_MS = { min: 2000, max: 30_000 };
