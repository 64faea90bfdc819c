import { mkdir, open, rename, rm, stat, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { explainFileError } from "./file-errors.ts";

// A file's name is part of its directory, so the name survives a power cut only when the directory is synced too.

export async function syncDirectory(path: string): Promise<void> {
  // Windows cannot open a directory for syncing, and journals its names by itself.
  if (process.platform === "win32") return;
  const directory = await open(path, "r");
  await directory.sync().finally(() => directory.close());
}

/** Creates a directory and any missing parents, and syncs them so that they survive a power cut. */
export async function makeDirectory(path: string): Promise<void> {
  const absolute = resolve(path);
  if (await unlessMissing(stat(absolute))) return;
  if (dirname(absolute) !== absolute) await makeDirectory(dirname(absolute));
  await mkdir(absolute).catch((error: NodeJS.ErrnoException) => {
    // Another process created it first.
    if (error.code !== "EEXIST") throw error;
  });
  await syncDirectory(dirname(absolute));
}

/** Replaces a file atomically: after a crash it has the old content or the new. Not safe for concurrent callers. */
export async function replaceFile(path: string, content: string | Uint8Array, mode?: number): Promise<void> {
  const draft = join(dirname(path), `.${basename(path)}.draft`);
  await writeFile(draft, content, { flush: true, mode }).catch(async (error: unknown) => {
    // Remove the partial file to free the disk space, and report the write's error.
    await Promise.allSettled([rm(draft)]);
    throw explainFileError(error, path);
  });
  await rename(draft, path);
  await syncDirectory(dirname(path));
}

/** The result, or nothing if the file or directory does not exist. */
export function unlessMissing<T>(operation: Promise<T>): Promise<T | undefined> {
  return operation.catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    return undefined;
  });
}
