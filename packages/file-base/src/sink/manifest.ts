import type { AggregatedCommitter, CommitterContext, SinkIdentityContext } from "@outfall/connector-api";
import { unlessMissing } from "@outfall/connector-api/fs";
import { loadFormat } from "@outfall/formats";
import { MANIFEST_PREFIX } from "../storage/marks.ts";
import type { Storage } from "../storage/storage.ts";
import { type FileSinkOptions, lacksHeader } from "./config.ts";
import { manifestName } from "./names.ts";
import type { FileCommit, PublishedFile } from "./writer.ts";

const FORMAT_VERSION = 1;

/** Lists all the files of one commit. Users read manifests, so the format must stay compatible. */
export interface Manifest {
  readonly version: number;
  readonly run: string;
  readonly checkpoint: number;
  readonly rows: number;
  readonly files: readonly PublishedFile[];
  /** Present if the files are CSV or text without a header. */
  readonly header?: false;
}

/** Writes the manifest after all its files are published. A commit without files has no manifest. */
export async function manifestWriter(
  options: FileSinkOptions,
  storage: Storage,
  context: CommitterContext,
): Promise<AggregatedCommitter<FileCommit, Manifest | null>> {
  const header = lacksHeader(options, await loadFormat(options)) && ({ header: false } as const);
  return {
    combine(commits) {
      if (!commits[0] || !options.enable_manifest) return null;
      const files = commits.flatMap((commit) => commit.files).map(({ path, rows, bytes }) => ({ path, rows, bytes }));
      const rows = files.reduce((sum, file) => sum + file.rows, 0);
      return { version: FORMAT_VERSION, run: context.runId, checkpoint: commits[0].checkpoint, rows, files, ...header };
    },
    async commit(manifest) {
      if (!manifest) return;
      await storage.writeText(manifestName(context, manifest.checkpoint), `${JSON.stringify(manifest)}\n`);
    },
    // Nothing is written before the commit, so there is nothing to undo.
    abort() {},
  };
}

/** The manifests whose name continues with `owner`, such as "RUN-" or "RUN-TARGET-". By default, all manifests. */
export async function listManifests(storage: Storage, owner = ""): Promise<string[]> {
  const entries = (await unlessMissing(storage.list(""))) ?? [];
  return entries.map(({ name }) => name).filter((name) => name.startsWith(MANIFEST_PREFIX + owner));
}

/** Counts the rows in the manifests and not in the data files, because consumers may move listed files away. */
export async function hasCommittedRows(
  storage: Storage,
  committed: NonNullable<SinkIdentityContext["committed"]>,
): Promise<boolean> {
  let rows = 0;
  for (const name of await listManifests(storage, `${committed.runId}-${committed.targetId}-`)) {
    rows += JSON.parse(await storage.readText(name)).rows;
  }
  return rows >= committed.rows;
}
