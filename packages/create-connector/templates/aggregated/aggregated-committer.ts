import { join } from "node:path";
import type { AggregatedCommitter } from "@outfall/connector-api";
import { replaceFile } from "@outfall/connector-api/fs";
import type { AcmeOptions } from "./config.ts";
import type { CommitInfo } from "./staging.ts";

/** A reader reads only the files that a manifest lists, so it sees all rows of a checkpoint or none. */
export function createAggregatedCommitter({ path }: AcmeOptions): AggregatedCommitter<CommitInfo, string[]> {
  return {
    combine: (infos) => infos.flat().sort(),
    async commit(files) {
      // The name depends only on the files, so a repeated commit writes the same manifest again.
      if (files.length > 0)
        await replaceFile(join(path, `${files[0]}.manifest`), JSON.stringify({ version: 1, files }));
    },
    // There is nothing to undo, because the manifest is written only by `commit`.
    abort() {},
  };
}
