// A batch job publishes files at each checkpoint. From its first commit to its end, a file marks the directory as
// unfinished, and the data that the job replaces is still there.

import { posix } from "node:path";
import { ConnectorError, optionError } from "@outfall/connector-api";
import { unlessMissing } from "@outfall/connector-api/fs";
import { howToSet } from "@outfall/connector-api/options";
import { listDataFiles } from "../storage/listing.ts";
import { finishedName, isMark, openMarks } from "../storage/marks.ts";
import type { Storage } from "../storage/storage.ts";
import { listManifests } from "./manifest.ts";
import type { Owner } from "./names.ts";
import { transactionPrefix, unfinishedName } from "./names.ts";
import { exists } from "./staging.ts";
import type { FileCommit } from "./writer.ts";

const FORMAT_VERSION = 1;

/** A resumed run reads this record, so its format must stay compatible. */
interface Mark {
  readonly version: number;
  /** The files to delete when the run has finished. */
  readonly replaces: readonly string[];
  /** Without manifests: how many files the run has published, by checkpoint. */
  readonly published?: Readonly<Record<number, number>>;
}

export async function markUnfinished(storage: Storage, owner: Owner, isReplacing: boolean): Promise<void> {
  if (await exists(storage, unfinishedName(owner))) return;
  const mark: Mark = {
    version: FORMAT_VERSION,
    replaces: isReplacing ? await listOtherData(storage, owner.runId) : [],
  };
  await storage.directories?.create("");
  await storage.writeText(unfinishedName(owner), `${JSON.stringify(mark)}\n`);
}

async function readMark(storage: Storage, owner: Owner): Promise<Mark | undefined> {
  const name = unfinishedName(owner);
  const text = await unlessMissing(storage.readText(name));
  const mark: Mark | undefined = text === undefined ? undefined : JSON.parse(text);
  if (!mark || mark.version === FORMAT_VERSION) return mark;
  throw new ConnectorError(`"${storage.pathOf(name)}" has format version ${mark.version}. Upgrade the connector.`);
}

export async function notePublished(storage: Storage, owner: Owner, commits: readonly FileCommit[]): Promise<void> {
  const mark = await readMark(storage, owner);
  const counts: Record<number, number> = {};
  for (const { checkpoint, files } of commits) counts[checkpoint] = (counts[checkpoint] ?? 0) + files.length;
  if (mark && commits.length > 0)
    await storage.writeText(
      unfinishedName(owner),
      `${JSON.stringify({ ...mark, published: { ...mark.published, ...counts } })}\n`,
    );
}

export async function hasPublishedFiles(storage: Storage, owner: Owner): Promise<boolean> {
  if ((await storage.rootKind()) !== "directory") return false;
  const counts = Object.values((await readMark(storage, owner))?.published ?? {});
  const own =
    counts.length > 0 ? (await listDataFiles(storage)).filter((name) => name.includes(transactionPrefix(owner))) : [];
  return own.length >= counts.reduce((sum, count) => sum + count, 0);
}

export async function finishDirectory(storage: Storage, owner: Owner): Promise<void> {
  const name = unfinishedName(owner);
  const { replaces } = (await readMark(storage, owner)) ?? {};
  if (!replaces) return;
  // Only listed files are deleted, so that an edited mark cannot reach outside the directory.
  const old = new Set(replaces);
  if (old.size > 0)
    await deleteFiles(
      storage,
      (await listOtherData(storage, owner.runId)).filter((file) => old.has(file)),
    );
  // A role that exports to a bucket often may not delete.
  await storage.delete(name).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EACCES") throw error;
    return storage.writeText(finishedName(name), "");
  });
  await storage.directories?.sync("");
}

/** Throws `OptionsError` if the directory has some of the rows of another run. */
export async function refuseUnfinished(storage: Storage, runId: string): Promise<void> {
  const mark = openMarks(await listMarks(storage)).find((name) => !name.includes(runId));
  if (mark === undefined) return;
  throw optionError(
    "path",
    `"${storage.pathOf("")}" holds an unfinished export, as "${mark}" shows. A new run could write those rows a second time.`,
    `Resume that run where it was started, or replace all files with --overwrite or data_save_mode = DROP_DATA. To add to them, ${howToSet("sink", "allow_duplicates", true)}.`,
  );
}

async function listMarks(storage: Storage): Promise<string[]> {
  const entries = (await unlessMissing(storage.list(""))) ?? [];
  return entries.map(({ name }) => name).filter(isMark);
}

export async function listOtherData(storage: Storage, runId: string): Promise<string[]> {
  const names = [...(await listManifests(storage)), ...(await listDataFiles(storage)), ...(await listMarks(storage))];
  return names.filter((name) => !posix.basename(name).includes(runId));
}

/** Also deletes the directories that become empty. */
export async function deleteFiles(storage: Storage, names: readonly string[]): Promise<void> {
  const parents = new Set<string>();
  for (const name of names) {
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
