import { isDeepStrictEqual } from "node:util";
import { type Context, isOptionsError } from "@outfall/connector-api";
import type { Target } from "../../cells/target.ts";
import { type CatalogColumn, isKey, isMultiCell } from "../../cluster/catalog.ts";
import type { Session } from "../../cluster/session.ts";
import { quoteName } from "../../codecs/names.ts";
import { fromDriverType } from "../../protocol/column-types.ts";
import { hasMurmur3Tokens } from "../../protocol/driver-patches.ts";
import type { CassandraSinkOptions } from "../../sink/plan/config.ts";
import { TIMING_OPTIONS } from "../../sink/plan/timing.ts";
import type { CassandraSourceOptions } from "../../source/config.ts";
import { type Filter, resolveFilter } from "../../source/filter.ts";
import { resolveQuery } from "../../source/query.ts";
import { readColumns } from "../../source/schema.ts";
import { hasAlias } from "../../source/select-text.ts";

/** One of the two tables. The columns of both sides have the same indexes. */
export interface Side {
  readonly session: Session;
  readonly mapping: Target;
  readonly filter?: Filter;
}

/** Why these options rule out a comparison by token range, if they do. */
export function obstacleInOptions(source: CassandraSourceOptions, sink: CassandraSinkOptions): string | undefined {
  const ofSource = (["written_after", "time_columns"] as const).find((name) => (source[name] ?? false) !== false);
  const ofSink = (["delete_rows", ...TIMING_OPTIONS] as const).find((name) => (sink[name] ?? false) !== false);
  if (hasAlias(source.cql)) return "the source's cql renames a column";
  return ofSource ? `the source has ${ofSource}` : ofSink && `the sink has ${ofSink}`;
}

/** Returns both sides if their rows have the same order and the same encoding. Otherwise returns why not. */
export async function pairTables(
  session: Session,
  options: CassandraSourceOptions,
  name: string | undefined,
  target: Side,
  context: Context,
): Promise<Record<"source" | "target", Side> | string> {
  const { wholeTable: table, filter } = await resolveQuery(session, options, options.cql ? undefined : name);
  if (!table) return "the source's cql does not read a whole table";
  if (![session, target.session].every(({ client }) => hasMurmur3Tokens(client))) {
    return "a cluster does not use the Murmur3 partitioner";
  }
  const { mapping } = target;
  const names = `${table.displayName} and ${mapping.table.displayName}`;
  const keys = table.columns.filter(isKey).map((column) => column.name);
  const mappedKeys = mapping.columns.filter(isKey).map(({ input }) => input.name);
  if (!isDeepStrictEqual(keys, mappedKeys) || mapping.table.columns.filter(isKey).length !== keys.length) {
    return `${names} have different primary keys`;
  }

  const own = mapping.columns.map(
    ({ input }) => table.columns.find((column) => column.name === input.name) as CatalogColumn,
  );
  const selection = own.map((column) => quoteName(column.name)).join(", ");
  const page = await readColumns(session, `SELECT ${selection} FROM ${table.qualifiedName}`, context);
  const types = page.columns.map(({ type }) => fromDriverType(type));
  const shapeOf = (column: CatalogColumn): unknown => [column.role, column.isDescending, isMultiCell(column)];
  const odd = mapping.columns.find(
    (column, index) =>
      !isDeepStrictEqual([shapeOf(column), column.type], [shapeOf(own[index] as CatalogColumn), types[index]]),
  );
  if (odd) return `${names} define the column "${odd.name}" differently`;

  const targetFilter = options.where ? await filterOf(target, options.where) : undefined;
  if (filter && !(filter.isSplittable && targetFilter?.isSplittable)) {
    return "where cannot be combined with a token range in both tables";
  }
  const columns = mapping.columns.map((column, index) => ({ ...column, ...own[index] }));
  return {
    source: { session, mapping: { ...mapping, table, columns }, filter },
    target: { ...target, filter: targetFilter },
  };
}

function filterOf({ session, mapping }: Side, where: string): Promise<Filter | undefined> {
  return resolveFilter(session, mapping.table, where).catch((error: unknown) => {
    if (!isOptionsError(error)) throw error;
    return undefined;
  });
}
