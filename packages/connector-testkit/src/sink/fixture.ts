import type { Awaitable, RowKind, Table } from "@outfall/connector-api";

export const TABLE: Table = {
  name: { table: "testkit" },
  columns: [
    { name: "id", type: { kind: "int" } },
    { name: "name", type: { kind: "string" } },
  ],
  primaryKey: { columns: ["id"] },
};

export interface SinkFixture {
  /** Makes a new, empty target for rows of `id int, name string`, whose key is `id`. Called for each check. */
  createTarget(): Awaitable<TestTarget>;
}

export interface TestTarget {
  /** The sink's block, as a job file would give it. */
  readonly options: Readonly<Record<string, unknown>>;
  /** The rows that a reader sees now, in any order. Do not use the connector's code. `printed` is the sink's output. */
  read(printed: string): Awaitable<readonly StoredRow[]>;
  /** The number of staged files or open transactions. Required for a sink with a committer. */
  countStaged?(): Awaitable<number>;
  /** Adds a text column `extra`, for a target that has a schema of its own. */
  addColumn?(): Awaitable<void>;
  /** A row that this target cannot hold, and that the writer must reject. */
  readonly badRow?: { readonly id: number | null; readonly name: string | null };
}

export interface StoredRow {
  readonly id: number;
  readonly name: string;
  readonly extra?: string | null;
  /** For a target that appends changes. Without it, the row reads as an insert. */
  readonly kind?: RowKind;
}

/** A row that the kit gives to the sink. */
export type InputRow = StoredRow | (NonNullable<TestTarget["badRow"]> & Pick<StoredRow, "extra" | "kind">);
