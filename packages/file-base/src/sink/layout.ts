import type { RowBatch, RowContext } from "@outfall/connector-api";
import { optionError, type Row, type Table, type Value, ValueError } from "@outfall/connector-api";
import { columnOf, countRows } from "@outfall/connector-api/bytes";
import { textWriter } from "@outfall/connector-api/values";
import type { OnBadRow, OutputColumn, OutputFormat, Tally } from "@outfall/formats";
import { encodeCells, findColumn, loadOutputFormat, rejectionOf } from "@outfall/formats";
import { isHidden } from "../storage/listing.ts";
import { escapeName } from "../storage/partition-names.ts";
import type { FileSinkOptions } from "./config.ts";

/** The longest directory name that common file systems allow. */
const MAX_NAME_BYTES = 255;
const PLACEHOLDER = /\$\{([kv])(\d+)\}/g;

/** How the rows of a table become files. */
export interface Layout {
  readonly format: OutputFormat;
  /** The indexes of the rows in each partition directory, which is relative to `path`. Without partitions, it is empty. */
  partition(batch: RowBatch, onBadRow: OnBadRow): Map<string, number[]>;
}

/** Throws `OptionsError`. */
export async function layOut(options: FileSinkOptions, table: Table, tally: Tally = {}): Promise<Layout> {
  const all = table.columns.map(({ name, type }, index): OutputColumn => ({ name, type, index }));
  const keys = choose(all, "partition_by", options.have_partition ? options.partition_by : []);
  const listed = choose(all, "sink_columns", options.sink_columns);
  const columns = (listed.length > 0 ? listed : all).filter(
    (column) => options.is_partition_field_write_in_file || !keys.includes(column),
  );
  if (columns.length === 0) {
    throw optionError("partition_by", "No column is left for the files.", 'Set "is_partition_field_write_in_file".');
  }
  return {
    format: await loadOutputFormat(options, columns, tally),
    partition: partitioner(keys, options),
  };
}

/** Whether the sink may write into a directory of this name, directly below its `path`. */
export function mayBePartition(name: string, options: FileSinkOptions): boolean {
  if (!options.have_partition || !options.partition_by?.length) return false;
  const [template = ""] = (options.partition_dir_expression ?? "${k0}=${v0}").split("/").filter((part) => part !== "");
  return template
    .replace(PLACEHOLDER, "/")
    .split("/")
    .every((literal) => name.includes(literal));
}

function choose(columns: readonly OutputColumn[], option: string, written: readonly string[] = []): OutputColumn[] {
  return [...new Set(written.map((name) => findColumn(columns, name, option, "The input has no column")))];
}

function partitioner(keys: readonly OutputColumn[], options: FileSinkOptions): Layout["partition"] {
  if (keys.length === 0) return (batch) => new Map([["", indexesOf(batch)]]);
  const expression = options.partition_dir_expression ?? keys.map((_, i) => `\${k${i}}=\${v${i}}`).join("/");
  const templates = expression.split("/").filter((template) => template !== "");
  const isUnknown = [...expression.matchAll(PLACEHOLDER)].some(([, , index]) => Number(index) >= keys.length);
  if (isUnknown || templates.some((template) => isHidden(template) || template.includes("\\"))) {
    const message = "The expression names a column that is not in partition_by, or a hidden directory.";
    throw optionError("partition_dir_expression", message, 'Write it like "${k0}=${v0}/${k1}=${v1}".');
  }
  const escapedKeys = keys.map(({ name }) => escapeName(name));
  const encoders = keys.map(({ type }): ((value: Value) => string) => {
    const write = textWriter(type);
    return (value) => escapeName(value === null ? null : write(value));
  });

  const directoryOf = (row: Row): string => {
    const values = encodeCells(row, keys, encoders);
    const names = templates.map((template) =>
      template.replace(PLACEHOLDER, (_, part, index) => (part === "k" ? escapedKeys : values)[index] as string),
    );
    // A name can still be hidden: the name for null starts with "_", and "${v0}.x" gives ".x" for an empty value.
    const visible = names.map((name) => (isHidden(name) ? escapeName(name[0] as string) + name.slice(1) : name));
    if (visible.some((name) => name === "" || Buffer.byteLength(name) > MAX_NAME_BYTES || !name.isWellFormed())) {
      throw new ValueError(`its partition's directory needs a valid name of 1 to ${MAX_NAME_BYTES} bytes`);
    }
    return visible.join("/");
  };

  return (batch, onBadRow) => {
    const vectors = keys.map(({ index }) => [index, columnOf(batch, index)] as const);
    const groups = new Map<string, number[]>();
    const row: Value[] = [];
    for (const index of indexesOf(batch)) {
      for (const [column, vector] of vectors) row[column] = vector.value(index);
      try {
        const directory = directoryOf(row);
        if (!groups.get(directory)?.push(index)) groups.set(directory, [index]);
      } catch (error) {
        onBadRow(index, error);
      }
    }
    return groups;
  };
}

export function indexesOf(batch: RowBatch): number[] {
  const indexes = new Array<number>(countRows(batch));
  for (let index = 0; index < indexes.length; index++) indexes[index] = index;
  return indexes;
}

export function rejecting(batch: RowBatch, context: Pick<RowContext, "reject">): OnBadRow {
  return (index, error) => context.reject({ batch, index, ...rejectionOf(error) });
}
