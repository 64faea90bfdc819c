import { type Row, type Value, ValueError, type ValueMap } from "@outfall/connector-api";
import type { TargetColumn } from "../../cells/target.ts";
import { isKey, isMultiCell } from "../../cluster/catalog.ts";
import type { ServerLimits } from "../../cluster/server-limits.ts";

// The server measures a batch by the size of its mutations. The constants below are upper bounds on what Cassandra 5
// adds to the bytes of the values and their 4-byte lengths.

/** The partition's deletion info. */
export const PARTITION_OVERHEAD = 32;
/** The row's liveness and deletion times. Static values count as a separate row. */
export const ROW_OVERHEAD = 40;
/** A write time, a TTL and an expiry time. */
export const CELL_OVERHEAD = 20;
/** Each element of a non-frozen value is a cell. A list element also has a 16-byte UUID. */
export const ELEMENT_OVERHEAD = 36;

export function cellOverhead(column: TargetColumn): (value: Value) => number {
  const { type } = column;
  if (isKey(column)) return () => 0;
  if (!isMultiCell(column)) return () => CELL_OVERHEAD;
  if (type.kind === "udt") return () => CELL_OVERHEAD + ELEMENT_OVERHEAD * type.fields.length;
  if (type.kind === "map") return (value) => CELL_OVERHEAD + ELEMENT_OVERHEAD * ((value as ValueMap | null)?.size ?? 0);
  return (value) => CELL_OVERHEAD + ELEMENT_OVERHEAD * ((value as Row | null)?.length ?? 0);
}

export function checkRowSize(bytes: number, { mutationBytes }: ServerLimits): void {
  if (bytes > mutationBytes) {
    throw new ValueError(`the row has ${bytes} bytes, but the server's limit is ${mutationBytes}`);
  }
}
