import { randomUUID } from "node:crypto";
import type { SinkWriter, WriterContext } from "@outfall/connector-api";
import { makeDirectory, replaceFile } from "@outfall/connector-api/fs";
import type { AcmeOptions } from "./config.ts";
import { createEncoder } from "./encoder.ts";
import { type CommitInfo, ownerMark, stagedPath } from "./staging.ts";

export async function createWriter({ path }: AcmeOptions, context: WriterContext): Promise<SinkWriter<CommitInfo>> {
  await makeDirectory(path);
  const encode = createEncoder(context);
  const staged: string[] = [];
  return {
    async write(batch) {
      // Random, because an engine may run two attempts of one subtask at once.
      const name = `${ownerMark(context)}${randomUUID()}.jsonl`;
      await replaceFile(stagedPath(path, name), encode(batch));
      staged.push(name);
    },
    prepareCommit: () => (staged.length > 0 ? staged.splice(0) : undefined),
  };
}
