import { type OptionPath, type OptionProblem, OptionsError, type Table } from "@outfall/connector-api";
import { formatType } from "@outfall/connector-api/values";
import type { Target, TargetColumn } from "../../cells/target.ts";
import {
  type CatalogColumn,
  type CatalogTable,
  findTable,
  hasWholeKey,
  isCounter,
  isKey,
  matchColumns,
} from "../../cluster/catalog.ts";
import type { Session } from "../../cluster/session.ts";
import type { CqlType } from "../../codecs/cql-type.ts";
import { compileConversion } from "../../codecs/from-text.ts";
import { matchName } from "../../codecs/names.ts";
import { fromDriverType } from "../../protocol/column-types.ts";
import { describeFailure, isRefusal } from "../../protocol/errors.ts";
import type { BatchSettings } from "../../protocol/frames.ts";
import type { DriverColumn } from "../../protocol/transport.ts";
import type { CassandraSinkOptions } from "./config.ts";
import { writeStatement } from "./statements.ts";
import { compileTiming } from "./timing.ts";

/** The target table and the exact type of each column. */
export interface TypedTable {
  readonly table: CatalogTable;
  readonly types: ReadonlyMap<string, CqlType>;
}

export async function readTypedTable(session: Session, options: CassandraSinkOptions): Promise<TypedTable> {
  const table = await findTable(session, options.table);
  // Preparing a statement gives the exact types, and needs no permission to read the table.
  const { cql, parameters } = writeStatement(table, table.columns);
  const prepared = await session.transport.prepare(cql).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
    const message = `Cassandra refuses to write to ${table.displayName}: ${describeFailure(error)}.`;
    throw new OptionsError({ path: ["table"], message, suggestion: "Use a regular table, not a view." });
  });
  const typeAt = (index: number): CqlType => fromDriverType((prepared.parameters[index] as DriverColumn).type);
  return { table, types: new Map(parameters.map(({ name }, index) => [name, typeAt(index)])) };
}

export function batchSettingsOf(table: CatalogTable, options: CassandraSinkOptions): BatchSettings {
  const type = table.hasCounters ? "COUNTER" : options.batch_type;
  return { type, consistency: options.consistency_level };
}

export function writesWholeKey(table: CatalogTable, { fields }: CassandraSinkOptions): boolean {
  return hasWholeKey(table, [...chooseColumns(table, fields, []).keys()]);
}

/** Matches input columns to table columns. Throws an `OptionsError` that lists every mismatch. */
export function mapColumns({ table, types }: TypedTable, options: CassandraSinkOptions, input: Table): Target {
  const problems: OptionProblem[] = [];
  const chosen = chooseColumns(table, options.fields, problems);
  const inputNames = input.columns.map((column) => column.name);
  const style = { dialect: input.textDialect, zone: options.timezone };

  const mapped = [...chosen].flatMap(([column, path]): Omit<TargetColumn, "index">[] => {
    const inputIndex = inputIndexFor(column, table, inputNames);
    const inputColumn = input.columns[inputIndex];
    const inputType = inputColumn?.type;
    const type = types.get(column.name) as CqlType;
    const conversion = inputType && compileConversion(inputType, type, style);
    if (conversion && !(isKey(column) && inputType.kind === "null")) {
      return [{ ...column, ...conversion, type, input: inputColumn, inputIndex }];
    }
    // The input may have dropped this column, or may add it later.
    if (!inputType && input.evolves && !isKey(column)) return [];

    if (inputType) {
      const message = `The input's ${formatType(inputType)} cannot be written to the ${column.typeText} column "${column.name}".`;
      problems.push({ path, message, suggestion: "Change the input's type or the column's type." });
    } else {
      const message = `The input lacks the ${isKey(column) ? "primary key " : ""}column "${column.name}" of ${table.displayName}.`;
      const advice = isKey(column)
        ? "Add the column to the input."
        : 'Add the column to the input, or list only the other columns in "fields".';
      problems.push({ path, message, suggestion: `${advice} The input has: ${inputNames.join(", ")}.` });
    }
    return [];
  });
  problems.push(...checkKey(table, [...chosen.keys()]), ...checkCounters(table, [...chosen.keys()], options));
  const timing = compileTiming(options, input, table.hasCounters, problems);
  if (problems.length > 0) throw new OptionsError(...problems);

  const columns = mapped.map((column, index) => ({ ...column, index }));
  return { table, columns, timing, ignoresNulls: options.ignore_nulls };
}

export function* mappingWarnings(
  { table, columns, timing }: Target,
  options: CassandraSinkOptions,
  input: Table,
): Generator<OptionProblem> {
  const used = [...columns.map((column) => column.input.name), timing.ttl.column, timing.timestamp?.column];
  for (const { name, type } of input.columns) {
    if (!used.includes(name) && !options.fields?.length) {
      yield {
        path: ["table"],
        message: `The input's column "${name}" is not written, because ${table.displayName} has no such column.`,
        suggestion: 'Add the column to the table, or list the columns to write in "fields".',
      };
    }
    if (used.includes(name) && options.timezone && type.kind === "timestamp") {
      yield {
        path: ["timezone"],
        message: `"timezone" does not apply to the input's column "${name}", because the source has already parsed that column as a timestamp.`,
        suggestion: 'Set "timezone" on the file source, or read the column as a string.',
      };
    }
  }
}

/** The columns to write, in the catalog's order. Each maps to the option path for errors about that column. */
function chooseColumns(
  table: CatalogTable,
  fields: readonly string[] | undefined,
  problems: OptionProblem[],
): Map<CatalogColumn, OptionPath> {
  if (!fields?.length) return new Map(table.columns.map((column) => [column, ["table"]]));
  const { names: listed, problems: unmatched } = matchColumns(table, "fields", fields);
  problems.push(...unmatched);
  const chosen = table.columns.filter((column) => listed.includes(column.name));
  return new Map(chosen.map((column) => [column, ["fields", listed.indexOf(column.name)]]));
}

/** An input column whose name exactly matches a table column is never used for another column. */
function inputIndexFor({ name }: CatalogColumn, table: CatalogTable, inputNames: readonly string[]): number {
  if (inputNames.includes(name)) return inputNames.indexOf(name);
  const free = inputNames.filter((inputName) => table.columns.every((column) => column.name !== inputName));
  // Names in a CSV header are trimmed, so also try the column's trimmed name.
  const match = matchName(name, free) ?? matchName(name.trim(), free);
  return match === undefined ? -1 : inputNames.indexOf(match);
}

function* checkKey(table: CatalogTable, chosen: readonly CatalogColumn[]): Generator<OptionProblem> {
  const roles = new Set(chosen.map((column) => column.role));
  const isStaticOnly = roles.has("static") && !roles.has("clustering") && !roles.has("regular");
  for (const column of isStaticOnly ? table.partitionKey : table.columns.filter(isKey)) {
    if (chosen.includes(column)) continue;
    const message = `"fields" lacks the primary key column "${column.name}" of ${table.displayName}.`;
    yield { path: ["fields"], message, suggestion: "Add the column: Cassandra cannot write a row without its key." };
  }
}

function* checkCounters(
  table: CatalogTable,
  chosen: readonly CatalogColumn[],
  { batch_type: type, counter_mode: mode }: CassandraSinkOptions,
): Generator<OptionProblem> {
  const { hasCounters } = table;
  if (type === (hasCounters ? "LOGGED" : "COUNTER")) {
    const message = `A ${type} batch cannot write to ${table.displayName}, which has ${hasCounters ? "" : "no "}counters.`;
    yield { path: ["batch_type"], message, suggestion: `Use "${hasCounters ? "COUNTER" : "UNLOGGED"}".` };
  }
  if (hasCounters && !chosen.some(isCounter)) {
    yield { path: ["fields"], message: '"fields" names no counter.', suggestion: "Add the counters to increment." };
  }
  const staticCounter = chosen.find((column) => isCounter(column) && column.role === "static");
  if (staticCounter && mode === "increment" && chosen.some((column) => column.role === "clustering")) {
    yield {
      path: ["table"],
      message: `The static counter "${staticCounter.name}" would be added once for every row of its partition.`,
      suggestion:
        'Set counter_mode = "set", or leave the counter out with "fields" and write it in a separate job, with only the partition key.',
    };
  }
}
