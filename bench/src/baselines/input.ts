import { createReadStream, readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import type { Dataset } from "../datasets.ts";
import type { Connection } from "../server.ts";

/** What a baseline is to load. Its first argument names a file with this as JSON. */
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

/** The fields of the file's rows, this many at a time. The benchmark's files have no quotes. */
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
