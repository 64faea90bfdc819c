import { sinkWithoutVerifier } from "./sink/factory.ts";
import { createVerifier } from "./verify/verifier.ts";

export type { CassandraSinkOptions } from "./sink/plan/config.ts";
export type { CassandraSourceOptions } from "./source/config.ts";
export { cassandraSource } from "./source/factory.ts";

// The verifier is built on the sink's code, so the two are joined here and not in the sink's folder.
export const cassandraSink: typeof sinkWithoutVerifier = { ...sinkWithoutVerifier, createVerifier };
