import { posix } from "node:path";
import type { Committer, CommitterContext } from "@outfall/connector-api";
import { listDataFiles } from "../storage/listing.ts";
import type { Storage } from "../storage/storage.ts";
import { dropsData, type FileSinkOptions } from "./config.ts";
import { listManifests } from "./manifest.ts";
import { manifestName } from "./names.ts";
import { exists, type Staging, stagingIn } from "./staging.ts";
import type { FileCommit } from "./writer.ts";

/** Publishes staged files. Each file appears atomically, so a commit that is repeated after a crash is idempotent. */
export class FileCommitter implements Committer<FileCommit> {
  private readonly staging: Staging;
  private mustDrop: boolean;

  constructor(
    options: FileSinkOptions,
    private readonly storage: Storage,
    private readonly context: CommitterContext,
  ) {
    this.staging = stagingIn(storage, context);
    this.mustDrop = dropsData(options) && !context.hasCommitted;
  }

  async commit(commits: readonly FileCommit[]): Promise<void> {
    // Old data is deleted at the first commit, so that a job that fails earlier leaves the old files in place.
    if (this.mustDrop && !(await this.hasPublished(commits))) await dropOtherData(this.storage, this.context.runId);
    this.mustDrop = false;

    const unlisted: FileCommit[] = [];
    for (const commit of commits) {
      // A manifest proves that its commit is complete. A consumer may have moved the files away since then.
      if (!(await exists(this.storage, manifestName(this.context, commit.checkpoint)))) unlisted.push(commit);
    }
    await this.staging.publish(unlisted.flatMap(({ files }) => files));
  }

  async abort(commits: readonly FileCommit[]): Promise<void> {
    for (const file of commits.flatMap(({ files }) => files)) await this.staging.discard(file);
  }

  abortLeftovers(): Promise<void> {
    return this.staging.discardAll();
  }

  close(): Promise<void> {
    return this.staging.close();
  }

  /**
   * Old data is always deleted before the first file is published. So a published file, or a manifest of another table
   * of this run, proves that the deletion has already happened, even after a crash during the first commit.
   */
  private async hasPublished(commits: readonly FileCommit[]): Promise<boolean> {
    if ((await listManifests(this.storage, `${this.context.runId}-`)).length > 0) return true;
    const first = commits[0]?.files[0];
    return first !== undefined && (await this.staging.wasPublished(first));
  }
}

/** Deletes the data files and manifests of other runs, and the directories that become empty as a result. */
async function dropOtherData(storage: Storage, runId: string): Promise<void> {
  const names = [...(await listManifests(storage)), ...(await listDataFiles(storage))];
  const parents = new Set<string>();
  for (const name of names.filter((name) => !posix.basename(name).includes(runId))) {
    await storage.delete(name);
    const parts = name.split("/");
    for (const depth of parts.keys()) parents.add(parts.slice(0, depth).join("/"));
  }
  // Sorting by length puts each directory before its parent.
  for (const directory of [...parents].sort((a, b) => b.length - a.length)) {
    const isDeleted = directory !== "" && (await storage.directories?.deleteIfEmpty(directory));
    if (!isDeleted) await storage.directories?.sync(directory);
  }
}
