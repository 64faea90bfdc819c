import { defineSource, type z } from "@outfall/connector-api";
import { findWritten, identify } from "../server/catalog.ts";
import { certificateFiles } from "../server/config.ts";
import { withConnection } from "../server/connection.ts";
import { type CdcOptions, cdcAddress, cdcOptions, unusedCdcOptions } from "./config.ts";
import type { CdcPosition, CdcSplit } from "./position.ts";
import { CdcReader } from "./reader.ts";
import { requireReplication } from "./slot.ts";
import { findFollowed, writtenNames } from "./tables.ts";

export const changeSource = defineSource<CdcOptions, CdcSplit, CdcPosition, z.input<typeof cdcOptions>>({
  name: "Postgres-CDC",
  description: "Copies PostgreSQL tables, and then streams their inserts, updates and deletes.",
  options: cdcOptions,
  places: (options) => certificateFiles(cdcAddress(options), "base-url"),

  plan(options, context) {
    for (const problem of unusedCdcOptions(options)) context.warn(problem);
    if (context.parallelism > 1)
      context.logger.info("One subtask reads all tables, so that their changes stay in order.");
    return withConnection(cdcAddress(options), context, async (connection) => {
      await requireReplication(connection, options["slot.name"]);
      const followed = await findFollowed(connection, options);
      for (const { stored } of followed) {
        for (const { name } of stored.columns.filter(({ isGenerated }) => isGenerated)) {
          const message = `The generated column "${name}" of ${stored.displayName} is left out, because PostgreSQL does not replicate it.`;
          context.warn({ path: ["table-names"], message, suggestion: "Compute it with the Sql transform." });
        }
      }
      const data = { oids: followed.map(({ stored }) => stored.oid) };
      return {
        tables: followed.map(({ table }) => table),
        splits: [{ id: options["slot.name"], data, endless: true }],
      };
    });
  },

  identify: (options, context) =>
    withConnection(cdcAddress(options), context, async (connection) => {
      const oids: number[] = [];
      for (const { name, path } of writtenNames(options)) {
        const table = await findWritten(connection, name, path);
        if (table) oids.push(table.oid);
      }
      return identify(connection, oids);
    }),

  createReader: (options, context) => new CdcReader(options, context),
});
