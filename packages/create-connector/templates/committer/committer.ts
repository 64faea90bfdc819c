import { access, readdir, rename, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Committer, CommitterContext } from "@outfall/connector-api";
import { makeDirectory, syncDirectory } from "@outfall/connector-api/fs";
import type { AcmeOptions } from "./config.ts";
import { type CommitInfo, ownerMark, stagedPath } from "./staging.ts";

export async function createCommitter(
  { path }: AcmeOptions,
  context: CommitterContext,
): Promise<Committer<CommitInfo>> {
  await makeDirectory(path);
  return {
    async commit(infos) {
      for (const name of infos.flat()) await publish(stagedPath(path, name), join(path, name));
      await syncDirectory(path);
    },
    async abort(infos) {
      for (const name of infos.flat()) await rm(stagedPath(path, name), { force: true });
    },
    async abortLeftovers() {
      for (const name of await readdir(path)) {
        if (name.startsWith(".") && name.includes(ownerMark(context))) await rm(join(path, name));
      }
    },
  };
}

async function publish(staged: string, published: string): Promise<void> {
  await rename(staged, published).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    // A repeated commit finds the file already published. If it is missing there too, rows are lost: fail.
    return access(published);
  });
}
