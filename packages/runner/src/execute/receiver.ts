import type { RowBatch, SchemaChange } from "@outfall/connector-api";

/** Whatever comes next in a task's chain. Each call resolves when the chain can take more. */
export interface Receiver {
  write(batch: RowBatch): Promise<void>;
  applySchemaChange(change: SchemaChange): Promise<void>;
}

export function fanOut(receivers: readonly Receiver[]): Receiver {
  return {
    async write(batch) {
      for (const receiver of receivers) await receiver.write(batch);
    },
    async applySchemaChange(change) {
      for (const receiver of receivers) await receiver.applySchemaChange(change);
    },
  };
}
