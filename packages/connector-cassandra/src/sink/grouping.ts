import { PARTITION_OVERHEAD } from "./mutation-size.ts";
import type { EncodedRow } from "./row-encoder.ts";
import type { ServerLimits } from "./server-limits.ts";

/** The server has no batch limit within one partition, but a larger request only holds up others. */
const SINGLE_PARTITION_BYTES = 64 * 1024;

/** The rows of one request. The first one routes it. */
export type RowGroup = readonly [EncodedRow, ...EncodedRow[]];

interface Group {
  readonly rows: [EncodedRow, ...EncodedRow[]];
  size: number;
  partitions: number;
}

/**
 * Packs rows into requests. The rows of a partition stay together, and partitions share a request only with others
 * on the same replicas, as far as the server takes that without a warning.
 */
export function* groupRows(
  bytes: Buffer,
  rows: readonly EncodedRow[],
  replicasOf: (row: EncodedRow) => string,
  limits: ServerLimits,
): Generator<RowGroup> {
  const filling = new Map<string, Group>();
  for (const partition of byPartition(bytes, rows)) {
    if (partition.size > limits.batchBytes) {
      yield* inChunks(partition.rows, Math.min(SINGLE_PARTITION_BYTES, limits.mutationBytes));
      continue;
    }
    const replicas = replicasOf(partition.rows[0]);
    const group = filling.get(replicas);
    if (group && group.partitions < limits.batchPartitions && group.size + partition.size <= limits.batchBytes) {
      for (const row of partition.rows) group.rows.push(row);
      group.size += partition.size;
      group.partitions++;
    } else {
      if (group) yield group.rows;
      filling.set(replicas, partition);
    }
  }
  for (const group of filling.values()) yield group.rows;
}

function byPartition(bytes: Buffer, rows: readonly EncodedRow[]): Iterable<Group> {
  const partitions = new Map<string, Group>();
  for (const row of rows) {
    const key = bytes.toString("latin1", row.keyStart, row.keyEnd);
    const partition = partitions.get(key);
    if (partition) {
      partition.rows.push(row);
      partition.size += row.size;
    } else {
      partitions.set(key, { rows: [row], size: PARTITION_OVERHEAD + row.size, partitions: 1 });
    }
  }
  return partitions.values();
}

function* inChunks([first, ...rest]: RowGroup, chunkBytes: number): Generator<RowGroup> {
  let chunk: Group["rows"] = [first];
  let size = first.size;
  for (const row of rest) {
    size += row.size;
    if (size <= chunkBytes) {
      chunk.push(row);
      continue;
    }
    yield chunk;
    chunk = [row];
    size = row.size;
  }
  yield chunk;
}
