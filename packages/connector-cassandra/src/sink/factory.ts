import { defineSink } from "@outfall/connector-api";
import { withSession } from "../connection/session.ts";
import { cassandraSinkOptions } from "./config.ts";
import { resolveTarget } from "./target.ts";
import { CassandraWriter } from "./writer.ts";

export const cassandraSink = defineSink({
  name: "Cassandra",
  description: "Writes rows to an existing Apache Cassandra table.",
  options: cassandraSinkOptions,
  contract: {
    model: "upsert",
    delivery: "idempotent",
    primaryKey: "from-target",
    rowKinds: { INSERT: "write", UPDATE_BEFORE: "reject", UPDATE_AFTER: "write", DELETE: "reject" },
    schemaChanges: "reject",
  },
  async plan(options, context) {
    const target = await withSession(options, (session) => resolveTarget(session, options, context.table));
    for (const warning of target.warnings) context.warn(warning);
    return target.batchType === "COUNTER" ? { delivery: "unsafe-to-replay" } : {};
  },
  createWriter: (options, context) => CassandraWriter.open(options, context),
});
