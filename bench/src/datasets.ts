import { createWriteStream, existsSync } from "node:fs";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

export type ColumnType = "bigint" | "int" | "double" | "text";

/** A table, and the CSV file that fills it. */
export interface Dataset {
  readonly table: string;
  readonly columns: Readonly<Record<string, ColumnType>>;
  /** The primary key. Its first column is the partition key. */
  readonly key: readonly string[];
  row(index: number, random: () => number): readonly (string | number)[];
}

const LINES_PER_WRITE = 50;
const WIDE_ROW_BYTES = 1_000_000;

function word(length: number, random: () => number): string {
  let text = "";
  while (text.length < length) text += String.fromCharCode(97 + Math.floor(random() * 26));
  return text;
}

/** Each row is a partition of about 100 bytes. */
export const USERS: Dataset = {
  table: "users",
  columns: { id: "bigint", name: "text", age: "int", score: "double", city: "text", note: "text" },
  key: ["id"],
  row: (index, random) => [
    index,
    word(12, random),
    Math.floor(random() * 90),
    (random() * 1000).toFixed(3),
    word(8, random),
    word(60, random),
  ],
};

/** A thousand partitions, whose rows are interleaved. */
export const READINGS: Dataset = {
  table: "readings",
  columns: { sensor: "int", seq: "bigint", temp: "double", hum: "double", status: "text" },
  key: ["sensor", "seq"],
  row: (index, random) => [
    index % 1000,
    Math.floor(index / 1000),
    (random() * 40).toFixed(2),
    (random() * 100).toFixed(2),
    word(6, random),
  ],
};

export const WIDE: Dataset = {
  table: "wide",
  columns: { id: "bigint", body: "text" },
  key: ["id"],
  row: (index, random) => [index, word(1000, random).repeat(WIDE_ROW_BYTES / 1000)],
};

export function createTable({ table, columns, key }: Dataset, name = table): string {
  const definitions = Object.entries(columns).map((column) => column.join(" "));
  return `CREATE TABLE IF NOT EXISTS ${name} (${definitions}, PRIMARY KEY (${key}))`;
}

/** The columns in the form of a job file's `schema`. */
export function schemaOf({ columns }: Dataset): object {
  const fields = Object.entries(columns).map(([name, type]) => [name, type === "text" ? "string" : type]);
  return { fields: Object.fromEntries(fields) };
}

/** The path of a file with a header and this many rows. The rows are the same in every run. */
export async function csvFile(dataset: Dataset, rows: number, folder: string): Promise<string> {
  const path = join(folder, `${dataset.table}-${rows}.csv`);
  if (!existsSync(path)) await pipeline(csvText(dataset, rows), createWriteStream(path, { flush: true }));
  return path;
}

function* csvText(dataset: Dataset, rows: number): Generator<string> {
  // The Park-Miller random number generator.
  let state = 1;
  const random = (): number => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
  yield `${Object.keys(dataset.columns)}\n`;
  for (let index = 0; index < rows; ) {
    let text = "";
    for (let left = LINES_PER_WRITE; left > 0 && index < rows; left--) text += `${dataset.row(index++, random)}\n`;
    yield text;
  }
}
