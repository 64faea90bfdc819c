import type { EncodedRow } from "./encoder.ts";
import { PARTITION_OVERHEAD } from "./mutation-size.ts";
import type { Replicas, Ring } from "./ring.ts";
import type { ServerLimits } from "./server-limits.ts";

/** The server has no batch limit within one partition, but a larger request only holds up others. */
const SINGLE_PARTITION_BYTES = 64 * 1024;

/** The rows of one request. */
export interface RowGroup {
  readonly replicas: Replicas;
  readonly rows: EncodedRow[];
}

interface SizedGroup extends RowGroup {
  size: number;
  partitions: number;
}

/**
 * Packs rows into requests. The rows of a partition stay together, and partitions share a request only with others
 * on the same replicas, as far as the server takes that without a warning.
 */
export function* groupRows(rows: readonly EncodedRow[], ring: Ring, limits: ServerLimits): Generator<RowGroup> {
  const filling = new Map<Replicas, SizedGroup>();
  for (const partition of byPartition(rows, ring)) {
    if (partition.size > limits.batchBytes) {
      yield* inChunks(partition, Math.min(SINGLE_PARTITION_BYTES, limits.mutationBytes));
      continue;
    }
    const group = filling.get(partition.replicas);
    if (group && group.partitions < limits.batchPartitions && group.size + partition.size <= limits.batchBytes) {
      for (const row of partition.rows) group.rows.push(row);
      group.size += partition.size;
      group.partitions++;
    } else {
      if (group) yield group;
      filling.set(partition.replicas, partition);
    }
  }
  yield* filling.values();
}

function byPartition(rows: readonly EncodedRow[], ring: Ring): Iterable<SizedGroup> {
  const partitions = new Map<number, SizedGroup>();
  for (const row of rows) {
    const partition = partitions.get(row.token);
    if (partition) {
      partition.rows.push(row);
      partition.size += row.size;
    } else {
      const replicas = ring.replicasOf(row.token);
      partitions.set(row.token, { replicas, rows: [row], size: PARTITION_OVERHEAD + row.size, partitions: 1 });
    }
  }
  return partitions.values();
}

function* inChunks({ replicas, rows }: RowGroup, chunkBytes: number): Generator<RowGroup> {
  let chunk: EncodedRow[] = [];
  let size = 0;
  for (const row of rows) {
    if (chunk.length > 0 && size + row.size > chunkBytes) {
      yield { replicas, rows: chunk };
      chunk = [];
      size = 0;
    }
    chunk.push(row);
    size += row.size;
  }
  yield { replicas, rows: chunk };
}
