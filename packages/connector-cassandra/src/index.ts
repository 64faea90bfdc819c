export type { CassandraSinkOptions } from "./sink/config.ts";
export { cassandraSink } from "./sink/factory.ts";
export type { CassandraSourceOptions } from "./source/config.ts";
export { cassandraSource } from "./source/factory.ts";
