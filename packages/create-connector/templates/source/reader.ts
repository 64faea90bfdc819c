import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import { type Row, type SourceReader, type Table, tableId } from "@outfall/connector-api";
import type { AcmeOptions } from "./config.ts";

export const TABLE: Table = {
  columns: [
    { name: "path", type: { kind: "string" } },
    { name: "size", type: { kind: "bigint" } },
  ],
};

/** The position is the last name that was read. Unlike a count, it stays right when files come and go. */
export function createReader({ batch_size }: AcmeOptions): SourceReader<{ folder: string }, string> {
  return {
    async *read({ data: { folder } }, after = "") {
      const names = (await readdir(folder)).filter((name) => name > after).sort();
      for (let first = 0; first < names.length; first += batch_size) {
        const page = names.slice(first, first + batch_size);
        const rows = await Promise.all(page.map((name) => rowOf(join(folder, name))));
        yield { type: "rows", tableId: tableId(TABLE), batch: { rows }, position: page.at(-1) as string };
      }
    },
  };
}

async function rowOf(path: string): Promise<Row> {
  return [path, (await lstat(path, { bigint: true })).size];
}
