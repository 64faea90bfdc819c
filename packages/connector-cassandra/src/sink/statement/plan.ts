import type { RowBatch } from "@outfall/connector-api";
import { type OptionProblem, OptionsError, optionError, type Table, type TargetTable } from "@outfall/connector-api";
import type { ByteWriter } from "@outfall/connector-api/bytes";
import { columnOf } from "@outfall/connector-api/bytes";
import { suggestChoice } from "@outfall/connector-api/options";
import { formatType } from "@outfall/connector-api/values";
import { type BadRow, badRow } from "../../cells/bad-row.ts";
import { InputCell } from "../../cells/input-cell.ts";
import { type CatalogTable, readTable } from "../../cluster/catalog.ts";
import type { Session } from "../../cluster/session.ts";
import { withKeyspace } from "../../codecs/cql-text.ts";
import type { CqlField } from "../../codecs/cql-type.ts";
import { compileConversion } from "../../codecs/from-text.ts";
import { matchName } from "../../codecs/names.ts";
import { fromDriverType } from "../../protocol/column-types.ts";
import { describeFailure, isRefusal } from "../../protocol/errors.ts";
import type { PreparedStatement } from "../../protocol/transport.ts";
import type { CassandraSinkOptions } from "../plan/config.ts";
import { toParsedType } from "../plan/map-columns.ts";
import { isWrite, looksIdempotent, tablesOf } from "./text.ts";

/** The statement of the option `cql`. */
export interface UserStatement extends PreparedStatement {
  /** In the order in which they are bound. A name may occur several times. */
  readonly markers: readonly CqlField[];
  readonly isIdempotent: boolean;
}

/** Appends one cell for each marker, and returns the offset of each cell and of the end. */
export type BindRow = (out: ByteWriter, index: number) => number[] | BadRow;
export type Binder = (batch: RowBatch) => BindRow;

/** Throws `OptionsError`. */
export async function prepareUserStatement(session: Session, options: CassandraSinkOptions): Promise<UserStatement> {
  const { cql = "" } = options;
  if (!isWrite(cql))
    throw optionError("cql", '"cql" must be an INSERT, UPDATE, DELETE or BATCH.', "A sink runs it once for each row.");
  const prepared = await session.transport.prepare(withKeyspace(cql, session.keyspace)).catch((error: unknown) => {
    if (!isRefusal(error)) throw error;
    throw optionError(
      "cql",
      `Cassandra refuses the statement: ${describeFailure(error)}.`,
      "Try it in cqlsh, with values for the markers.",
    );
  });
  const markers = prepared.parameters.map(({ name, type }) => ({ name, type: fromDriverType(type) }));
  if (markers.length === 0)
    throw optionError("cql", "The statement has no marker.", "Write :id where the value of the column id belongs.");
  const bindsList = markers.some(({ type }) => type.kind === "list");
  return { ...prepared, markers, isIdempotent: options.cql_is_idempotent ?? looksIdempotent(cql, bindsList) };
}

export async function statementTables(session: Session, cql: string): Promise<CatalogTable[]> {
  const tables = new Map<string, CatalogTable>();
  for (const { keyspace = session.keyspace, table: name } of tablesOf(cql)) {
    const table = await readTable(session, keyspace, name);
    if (table) tables.set(table.qualifiedName, table);
  }
  return [...tables.values()];
}

export function describeMarkers({ markers }: UserStatement): TargetTable {
  const byName = new Map(markers.map(({ name, type }) => [name, { name, type: toParsedType(type) }]));
  return { columns: [...byName.values()], required: [...byName.keys()], parsesText: true };
}

/** Matches the markers to the input's columns. Throws an `OptionsError` that lists every mismatch. */
export function compileBinder({ markers }: UserStatement, options: CassandraSinkOptions, input: Table): Binder {
  const names = input.columns.map(({ name }) => name);
  const problems: OptionProblem[] = [];
  const style = { dialect: input.textDialect, zone: options.timezone };
  const parameters = markers.flatMap(({ name, type }) => {
    const match = matchName(name, names);
    const index = match === undefined ? -1 : names.indexOf(match);
    const column = input.columns[index];
    const conversion = column && compileConversion(column.type, type, style);
    if (conversion) return { ...conversion, type, index, name: column.name };
    problems.push(
      column
        ? {
            path: ["cql"],
            message: `The input's ${formatType(column.type)} cannot be bound to the ${type.kind} marker :${name}.`,
            suggestion: "Change the input's type.",
          }
        : {
            path: ["cql"],
            message: `The input has no column for the marker :${name}.`,
            suggestion: suggestChoice(name, names),
          },
    );
    return [];
  });
  if (problems.length > 0) throw new OptionsError(...problems);

  return (batch) => {
    const cells = parameters.map((one) => new InputCell(columnOf(batch, one.index), one, style, options.ignore_nulls));
    return (out, index) => {
      const offsets = [out.length];
      for (const [at, cell] of cells.entries()) {
        try {
          cell.write(out, index);
        } catch (error) {
          return badRow(error, parameters[at]?.name);
        }
        offsets.push(out.length);
      }
      return offsets;
    };
  };
}
