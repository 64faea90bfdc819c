import { defineSource, tableId } from "@outfall/connector-api";
import { openSession, withSession } from "../connection/session.ts";
import { cassandraSourceOptions } from "./config.ts";
import { resolveQuery } from "./query.ts";
import { CassandraReader } from "./reader.ts";
import { describeQuery } from "./schema.ts";
import { planSplits } from "./splits.ts";

export const cassandraSource = defineSource({
  name: "Cassandra",
  description: "Reads a table, or the result of a SELECT, from Apache Cassandra.",
  options: cassandraSourceOptions,
  plan: (options, context) =>
    withSession(options, async (session) => {
      const query = await resolveQuery(session, options);
      const { table, columnsDigest } = await describeQuery(session, query, context);
      const shared = { tableId: tableId(table), columnsDigest };
      return { tables: [table], splits: planSplits(session.client, query, shared, context.parallelism) };
    }),
  createReader: async (options, context) => new CassandraReader(await openSession(options), options, context),
});
