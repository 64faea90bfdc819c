import { defineSink, type WriteContract } from "@outfall/connector-api";
import { withSession } from "../connection/session.ts";
import { cassandraSinkOptions } from "./config.ts";
import { batchTypeOf, mapColumns, readTarget, writesWholeKey } from "./target.ts";
import { CassandraWriter } from "./writer.ts";

/** A counter is incremented by each row, and an update's new value is no increment. */
const COUNTER_CONTRACT: Partial<WriteContract> = {
  delivery: "unsafe-to-replay",
  rowKinds: { INSERT: "write", UPDATE_BEFORE: "reject", UPDATE_AFTER: "reject", DELETE: "reject" },
};

/** With the partition key alone, a delete would take every row of the partition. */
const STATIC_ONLY_CONTRACT: Partial<WriteContract> = {
  rowKinds: { INSERT: "write", UPDATE_BEFORE: "ignore", UPDATE_AFTER: "write", DELETE: "reject" },
};

export const cassandraSink = defineSink({
  name: "Cassandra",
  description: "Writes rows to an existing Apache Cassandra table.",
  options: cassandraSinkOptions,
  contract: {
    model: "upsert",
    delivery: "idempotent",
    primaryKey: "from-target",
    rowKinds: { INSERT: "write", UPDATE_BEFORE: "write", UPDATE_AFTER: "write", DELETE: "write" },
    schemaChanges: "apply",
  },
  async plan(options, context) {
    const target = await withSession(options, (session) => readTarget(session, options));
    // The next event may be a schema change for which the table has been altered. The writer checks the columns then.
    const mayBeAltered = context.resuming && context.table.evolves;
    if (!mayBeAltered) for (const warning of mapColumns(target, options, context.table).warnings) context.warn(warning);
    if (batchTypeOf(target.table, options) === "COUNTER") return COUNTER_CONTRACT;
    return writesWholeKey(target.table, options) ? {} : STATIC_ONLY_CONTRACT;
  },
  createWriter: (options, context) => CassandraWriter.open(options, context),
});
