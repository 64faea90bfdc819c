import { createReadStream, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Dataset } from "../datasets.ts";
import type { Connection } from "../server.ts";

/** Describes the data that a baseline loads. The baseline's first argument is a JSON file with this content. */
export interface Input extends Pick<Dataset, "table" | "columns" | "key"> {
  readonly connection: Connection;
  readonly path: string;
}

export function readInput(): Input {
  return JSON.parse(readFileSync(process.argv[2] as string, "utf8"));
}

export function insertStatement({ connection, table, columns }: Input): string {
  const names = Object.keys(columns);
  return `INSERT INTO ${connection.keyspace}.${table} (${names}) VALUES (${names.map(() => "?")})`;
}

/** Yields the file's rows in groups, each row as a list of fields. The benchmark's files have no quotes. */
export async function* readRows({ path }: Input, count: number): AsyncGenerator<string[][]> {
  let rows: string[][] = [];
  let isHeader = true;
  for await (const line of createInterface({ input: createReadStream(path) })) {
    if (!isHeader) rows.push(line.split(","));
    isHeader = false;
    if (rows.length < count) continue;
    yield rows;
    rows = [];
  }
  if (rows.length > 0) yield rows;
}
