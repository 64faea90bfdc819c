import { appendFile, open } from "node:fs/promises";

/** A disk writes this much in a few hundredths of a second, so the sync at the end of a file has little left to do. */
export const SYNC_BYTES = 16 * 1024 * 1024;

interface GrowingFile {
  unsyncedBytes: number;
  readonly syncing?: Promise<void>;
}

/**
 * Appends to files, and syncs a large file in the background while it grows. Otherwise the job would stand still at each
 * checkpoint, until the disk has written all the rows since the checkpoint before.
 */
export class Appender {
  private readonly files = new Map<string, GrowingFile>();

  /** After the call with `isLast`, the whole file is on the disk. */
  async append(path: string, bytes: Uint8Array, isLast: boolean): Promise<void> {
    await appendFile(path, bytes, { flush: isLast });
    const file = this.files.get(path) ?? { unsyncedBytes: 0 };
    file.unsyncedBytes += bytes.length;
    if (!isLast && file.unsyncedBytes < SYNC_BYTES) {
      this.files.set(path, file);
      return;
    }
    this.files.delete(path);
    // Linux reports a failed write to only one sync, so the result of every sync counts.
    await file.syncing;
    if (!isLast) this.files.set(path, { unsyncedBytes: 0, syncing: beginSync(path) });
  }
}

function beginSync(path: string): Promise<void> {
  const syncing = open(path, "r+").then((handle) => handle.datasync().finally(() => handle.close()));
  // A later `append` throws the error. Until then, it must not count as unhandled.
  syncing.catch(() => {});
  return syncing;
}
