import {
  defineSink,
  type Json,
  OptionsError,
  type SinkPlanContext,
  type WriteContract,
  type z,
} from "@outfall/connector-api";
import { findTable, identify } from "../server/catalog.ts";
import { certificateFiles, jdbcAddress } from "../server/config.ts";
import { Connection, withConnection } from "../server/connection.ts";
import { type JdbcSinkOptions, jdbcSinkOptions, unusedSinkOptions } from "./config.ts";
import { planSchema, requireEmpty } from "./save-mode.ts";
import {
  describeTarget,
  mapColumns,
  missingIndex,
  needsKey,
  requireTarget,
  targetPath,
  unwrittenColumns,
} from "./target.ts";
import { checkPreparedTransactions, createCommitter, ownerName, type PreparedTransaction } from "./transactions.ts";
import { queryPlan } from "./user-query.ts";
import { createPreviewer, createVerifier } from "./verifier.ts";
import { upsertsInserts } from "./write-plan.ts";
import { JdbcWriter, planWrites } from "./writer.ts";

const ALL_KINDS = { INSERT: "write", UPDATE_BEFORE: "write", UPDATE_AFTER: "write", DELETE: "write" } as const;
const ONLY_INSERTS = { INSERT: "write", UPDATE_BEFORE: "reject", UPDATE_AFTER: "reject", DELETE: "reject" } as const;
const APPENDING = {
  model: "append",
  delivery: "at-least-once",
  primaryKey: "ignored",
  rowKinds: ONLY_INSERTS,
} as const;

/** Whether the options name the table by themselves, without the input's name. */
function namesTable({ table, query }: JdbcSinkOptions): boolean {
  return table !== undefined && !query;
}

export const tableSink = defineSink<JdbcSinkOptions, PreparedTransaction, Json, never, z.input<typeof jdbcSinkOptions>>(
  {
    name: "Jdbc",
    description: "Writes rows to a PostgreSQL table, or compares rows with that table.",
    options: jdbcSinkOptions,
    contract: {
      model: "upsert",
      delivery: "idempotent",
      primaryKey: "from-target",
      rowKinds: ALL_KINDS,
      schemaChanges: "apply",
    },
    places: (options) => certificateFiles(jdbcAddress(options), "url"),

    async describeTarget(options, context) {
      if (!namesTable(options) || options.schema_save_mode === "RECREATE_SCHEMA") return undefined;
      return withConnection(jdbcAddress(options), context, async (connection) => {
        const table = await findTable(connection, targetPath(connection, options));
        return table && describeTarget(table, options);
      });
    },

    planSchema(options, context) {
      return withConnection(jdbcAddress(options), context, (connection) => planSchema(connection, options, context));
    },

    applySchema: (options, statement, context) =>
      withConnection(jdbcAddress(options), context, async (connection) => void (await connection.query(statement))),

    plan(options, context) {
      if (context.table === (context.tables?.[0] ?? context.table))
        for (const problem of unusedSinkOptions(options)) context.warn(problem);
      return withConnection(jdbcAddress(options), context, async (connection) => {
        const contract = await (options.query ? planQuery : planTable)(connection, options, context);
        if (!options.is_exactly_once || context.verifying) return contract;
        await checkPreparedTransactions(connection, context.resuming, context);
        return { ...contract, model: "transactional", delivery: "exactly-once" };
      });
    },

    async identify(options, context) {
      if (!namesTable(options)) return [];
      return withConnection(jdbcAddress(options), context, async (connection) => {
        const table = await findTable(connection, targetPath(connection, options));
        return identify(connection, table ? [table.oid] : []);
      });
    },

    async createWriter(options, context) {
      const applicationName = options.is_exactly_once ? ownerName(context) : undefined;
      return new JdbcWriter(
        await Connection.open(jdbcAddress(options), { ...context, applicationName }),
        options,
        context,
      );
    },

    usesCommitter: (options) => options.is_exactly_once,
    createCommitter: (options, context) => createCommitter(jdbcAddress(options), context),

    async createVerifier(options, context) {
      const connection = await Connection.open(jdbcAddress(options), context);
      return connection.orClose(() => createVerifier(connection, options, context));
    },

    createPreviewer: (options, context) =>
      withConnection(jdbcAddress(options), context, async (connection) =>
        createPreviewer(await planWrites(connection, options, context.table), context),
      ),
  },
);

async function planQuery(
  connection: Connection,
  options: JdbcSinkOptions,
  context: SinkPlanContext,
): Promise<Partial<WriteContract>> {
  if (context.verifying) {
    throw new OptionsError({
      path: ["query"],
      message: "The effect of a query cannot be verified.",
      suggestion: 'Verify the rows against a "table".',
    });
  }
  await queryPlan(connection, options.query as string, context.table);
  return { ...APPENDING, schemaChanges: "reject" };
}

async function planTable(
  connection: Connection,
  options: JdbcSinkOptions,
  context: SinkPlanContext,
): Promise<Partial<WriteContract>> {
  const { table: input, resuming, verifying } = context;
  const table = await requireTarget(connection, options, input);
  if (options.data_save_mode === "ERROR_WHEN_DATA_EXISTS" && !resuming && !verifying)
    await requireEmpty(connection, table);
  // A resumed run may start at a schema change for which the table was altered. The writer then checks the columns.
  const known =
    resuming && input.evolves
      ? { ...table, columns: table.columns.map((column) => ({ ...column, hasDefault: true })) }
      : table;
  const target = mapColumns(known, options, input);
  const searchesByKey = verifying || options.delete_rows || input.evolves || upsertsInserts(target, options);
  const slowSearch = searchesByKey && (await missingIndex(connection, target));
  if (slowSearch) context.warn(slowSearch);
  if (options.delete_rows) return { rowKinds: { ...ONLY_INSERTS, DELETE: "write" }, schemaChanges: "reject" };
  for (const problem of unwrittenColumns(target, input)) context.warn(problem);
  if (target.key.length === 0 && verifying) throw needsKey(table, "find");
  if (target.key.length === 0) return APPENDING;
  return upsertsInserts(target, options) ? {} : { delivery: "at-least-once" };
}
