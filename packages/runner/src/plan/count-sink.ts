import {
  ConnectorError,
  defineOptions,
  defineSink,
  escapeControls,
  optionError,
  type RowBatch,
  type SinkWriter,
  type Table,
  z,
} from "@outfall/connector-api";
import { jsonWriter } from "@outfall/connector-api/values";

const MAX_PARTITIONS_LISTED = 100_000;

/** A partition's key as JSON, and its rows. Stored in checkpoints. */
type Size = [key: string, rows: number];

/** Stored in checkpoints. */
interface State {
  /** The largest of the partitions that one writer has seen whole. */
  readonly largest: readonly Size[];
  /** The first and the latest partition of each split. After a resume, another writer may have the rest of their rows. */
  readonly parts: readonly Size[];
}

const options = defineOptions({
  largest_partitions: z.int().min(0).max(MAX_PARTITIONS_LISTED).default(0).describe("How many partitions to list."),
});

/** The sink of `outfall count`. It is part of the runner, so that the command needs only the source's package. */
export const countSink = defineSink<z.output<typeof options>, undefined, State | undefined>({
  name: "Count",
  description: "Prints the number of rows, and can list the largest partitions.",
  options,
  contract: {
    model: "append",
    // The count is restored from the checkpoint, so a row that is read again is not counted twice.
    delivery: "idempotent",
    primaryKey: "ignored",
    rowKinds: { INSERT: "write", UPDATE_BEFORE: "ignore", UPDATE_AFTER: "write", DELETE: "write" },
    schemaChanges: "apply",
  },
  plan({ largest_partitions: listed }, { table, tables = [table] }) {
    if (listed === 0 || (table.partitionKey && tables.length === 1)) return {};
    const message = "The source does not deliver its rows partition by partition.";
    throw optionError("largest_partitions", message, "Count one whole table of a database.");
  },
  createWriter: ({ largest_partitions: listed }, { table, restoredStates }) =>
    listed > 0
      ? new PartitionCounter(table, listed, restoredStates as State[])
      : { write() {}, prepareCommit: () => undefined, applySchemaChange() {} },
  async finish({ largest_partitions: listed }, { tables, print }) {
    if (!print) throw new ConnectorError("The count cannot be printed.");
    const sizes = new Map<string, number>();
    for (const state of tables.flatMap(({ target }) => target?.states ?? [])) {
      for (const [key, rows] of state ? [...state.largest, ...state.parts] : [])
        sizes.set(key, rows + (sizes.get(key) ?? 0));
    }
    const total = tables.reduce((sum, { written }) => sum + written, 0);
    const lines = largestOf([...sizes], listed).map(([key, rows]) => `${rows}\t${escapeControls(key)}`);
    await print(`${[total, ...lines].join("\n")}\n`);
  },
});

function largestOf(sizes: readonly Size[], count: number): Size[] {
  return sizes.toSorted(([, a], [, b]) => b - a).slice(0, count);
}

class PartitionCounter implements SinkWriter<undefined, State> {
  private readonly keyOf: (row: RowBatch["rows"][number]) => string;
  private largest: Size[];
  private readonly parts: Size[];
  private current: Size | undefined;
  private splitId: string | undefined;

  constructor(
    { columns, partitionKey = [] }: Table,
    private readonly listed: number,
    restored: readonly State[],
  ) {
    const isKey = (_: unknown, index: number): boolean => partitionKey.includes(columns[index]?.name ?? "");
    const write = jsonWriter({ kind: "row", fields: columns.filter(isKey) });
    this.keyOf = (row) => write(row.filter(isKey));
    this.largest = restored.flatMap((state) => state.largest);
    this.parts = restored.flatMap((state) => state.parts);
  }

  write({ rows, origin }: RowBatch): void {
    for (const row of rows) {
      const key = this.keyOf(row);
      if (this.current?.[0] === key) {
        this.current[1]++;
        continue;
      }
      if (this.current && this.current !== this.parts.at(-1)) this.largest.push(this.current);
      this.current = [key, 1];
      if (origin?.source !== this.splitId) this.parts.push(this.current);
      this.splitId = origin?.source;
    }
    if (this.largest.length > 2 * this.listed) this.largest = largestOf(this.largest, this.listed);
  }

  prepareCommit(): undefined {}

  snapshotState(): State {
    const { largest, parts, current } = this;
    return { largest, parts: current && current !== parts.at(-1) ? [...parts, current] : parts };
  }
}
