import type { Ring } from "../../cluster/ring.ts";
import type { ServerLimits } from "../../cluster/server-limits.ts";
import type { Routing } from "../../protocol/transport.ts";
import { PARTITION_OVERHEAD } from "../encode/mutation-size.ts";
import type { RowBuffer } from "./row-buffer.ts";

/** The server's batch limit does not apply to a single partition, but a larger request would delay other requests. */
const SINGLE_PARTITION_BYTES = 64 * 1024;
const PREFETCHED_ROWS = 256;

/** The rows of one request. */
export interface RowGroup {
  readonly replicas: Routing;
  /** Their indexes in the `RowBuffer`. */
  readonly rows: number[];
}

/**
 * Packs rows into requests. The rows of a partition stay together. Partitions with the same replicas share a request,
 * up to the size at which the server would warn.
 */
export function* groupRows(rows: RowBuffer, ring: Ring, limits: ServerLimits): Generator<RowGroup> {
  const order = rows.inTokenOrder();
  const filling = new Map<Routing, RowGroup & { size: number; partitions: number }>();
  for (let start = 0, end = 0, prefetchedEnd = 0; start < order.length; start = end) {
    if (start >= prefetchedEnd) {
      prefetchedEnd = start + PREFETCHED_ROWS;
      rows.prefetch(order.subarray(start, prefetchedEnd));
    }
    const token = rows.tokenOf(order[start] as number);
    end = rows.endOfPartition(order, start);
    const size = PARTITION_OVERHEAD + rows.sizeOfRows(order, start, end);
    const replicas = ring.replicasOf(token);
    if (size > limits.batchBytes) {
      const chunkBytes = Math.min(SINGLE_PARTITION_BYTES, limits.mutationBytes);
      yield* inChunks(rows, order.subarray(start, end), replicas, chunkBytes);
      continue;
    }
    let group = filling.get(replicas);
    if (!group || group.partitions >= limits.batchPartitions || group.size + size > limits.batchBytes) {
      if (group) yield group;
      group = { replicas, rows: [], size: 0, partitions: 0 };
      filling.set(replicas, group);
    }
    append(group.rows, order, start, end);
    group.size += size;
    group.partitions++;
  }
  yield* filling.values();
}

function append(rows: number[], order: Int32Array, start: number, end: number): void {
  for (let index = start; index < end; index++) rows.push(order[index] as number);
}

function* inChunks(rows: RowBuffer, indexes: Int32Array, replicas: Routing, chunkBytes: number): Generator<RowGroup> {
  let chunk: number[] = [];
  let size = 0;
  for (let position = 0; position < indexes.length; position++) {
    const row = indexes[position] as number;
    if (chunk.length > 0 && size + rows.sizeOf(row) > chunkBytes) {
      yield { replicas, rows: chunk };
      chunk = [];
      size = 0;
    }
    chunk.push(row);
    size += rows.sizeOf(row);
  }
  yield { replicas, rows: chunk };
}
