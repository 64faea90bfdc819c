import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { SinkWriter, WriterContext } from "@outfall/connector-api";
import { makeDirectory, replaceFile } from "@outfall/connector-api/fs";
import type { AcmeOptions } from "./config.ts";
import { createEncoder } from "./encoder.ts";

export async function createWriter({ path }: AcmeOptions, context: WriterContext): Promise<SinkWriter> {
  await makeDirectory(path);
  const encode = createEncoder(context);
  return {
    write: (batch) => replaceFile(join(path, `${randomUUID()}.jsonl`), encode(batch)),
    // Each batch is durable when `write` resolves. A writer that buffers must wait here for every acknowledgement.
    prepareCommit: () => undefined,
  };
}
