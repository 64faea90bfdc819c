import { posix } from "node:path";
import { type Committer, type CommitterContext, ConnectorError } from "@outfall/connector-api";
import { unlessMissing } from "@outfall/connector-api/fs";
import { listDataFiles } from "../storage/listing.ts";
import type { Storage } from "../storage/storage.ts";
import { dropsData, type FileSinkOptions } from "./config.ts";
import { listManifests } from "./manifest.ts";
import { manifestName, stagingName } from "./names.ts";
import type { FileCommit } from "./writer.ts";

/** Publishes staged files. Each file is moved atomically, so a commit that is repeated after a crash is idempotent. */
export class FileCommitter implements Committer<FileCommit> {
  private readonly staging: string;
  private mustDrop: boolean;

  constructor(
    options: FileSinkOptions,
    private readonly storage: Storage,
    private readonly context: CommitterContext,
  ) {
    this.staging = stagingName(context);
    this.mustDrop = dropsData(options) && !context.hasCommitted;
  }

  async commit(commits: readonly FileCommit[]): Promise<void> {
    // Old data is deleted at the first commit, so that a job that fails earlier leaves the old files in place.
    if (this.mustDrop && !(await this.hasPublished(commits))) await dropOtherData(this.storage, this.context.runId);
    this.mustDrop = false;

    const directories = new Set<string>();
    for (const { checkpoint, files } of commits) {
      // A manifest proves that its commit is complete. A consumer may have moved the files away since then.
      if (await this.exists(manifestName(this.context, checkpoint))) continue;
      for (const { staged, path } of files) {
        const directory = posix.dirname(path);
        if (!directories.has(directory)) await this.storage.directories?.create(directory);
        directories.add(directory);
        await this.publish(`${this.staging}/${staged}`, path);
      }
    }
    for (const directory of directories) await this.storage.directories?.sync(directory);
  }

  async abort(commits: readonly FileCommit[]): Promise<void> {
    for (const file of commits.flatMap(({ files }) => files))
      await this.storage.delete(`${this.staging}/${file.staged}`);
  }

  abortLeftovers(): Promise<void> {
    return this.storage.delete(this.staging, { recursive: true });
  }

  /** Keeps any files that are still staged, because a resumed run will commit them. */
  async close(): Promise<void> {
    await this.storage.directories?.deleteIfEmpty(this.staging);
  }

  /**
   * Old data is always deleted before the first file is published. So a published file, or a manifest of another table
   * of this run, proves that the deletion has already happened, even after a crash during the first commit.
   */
  private async hasPublished(commits: readonly FileCommit[]): Promise<boolean> {
    if ((await listManifests(this.storage, `${this.context.runId}-`)).length > 0) return true;
    const first = commits[0]?.files[0];
    return first !== undefined && !(await this.exists(`${this.staging}/${first.staged}`));
  }

  private async publish(staged: string, name: string): Promise<void> {
    if ((await this.storage.publish(staged, name)) || (await this.exists(name))) return;
    throw stagedFileIsGone(this.storage, staged);
  }

  private async exists(name: string): Promise<boolean> {
    return (await unlessMissing(this.storage.stat(name))) !== undefined;
  }
}

export function stagedFileIsGone(storage: Storage, staged: string): ConnectorError {
  const fault = `"${storage.pathOf(staged)}" is gone, and was never published.`;
  return new ConnectorError(`${fault} Put it back before you resume, or run the job without --resume.`);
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
