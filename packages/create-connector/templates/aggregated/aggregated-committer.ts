import { join } from "node:path";
import { type AggregatedCommitter, replaceFile } from "@outfall/connector-api";
import type { AcmeOptions } from "./config.ts";
import type { CommitInfo } from "./staging.ts";

/** A reader takes only the files that a manifest lists, so it sees all of a checkpoint or none. */
export function createAggregatedCommitter({ path }: AcmeOptions): AggregatedCommitter<CommitInfo, string[]> {
  return {
    combine: (infos) => infos.flat().sort(),
    async commit(files) {
      // The name follows from the content, so a repeated commit writes the same file again.
      if (files.length > 0)
        await replaceFile(join(path, `${files[0]}.manifest`), JSON.stringify({ version: 1, files }));
    },
    // It has written nothing before its commit.
    abort() {},
  };
}
