import { type FileHandle, open } from "node:fs/promises";
import type { StagedOutput } from "@outfall/file-base";

/** A disk writes this much in a few hundredths of a second, so the sync at the end of a file has little left to do. */
export const SYNC_BYTES = 16 * 1024 * 1024;
/** For each thread. A partitioned job can write thousands of files at a time, and the others are closed after each write. */
export const MAX_OPEN_FILES = 32;

let openFiles = 0;

/**
 * Appends to one file in the background, so that the job encodes the next rows meanwhile. It also syncs a large file
 * while it grows. Otherwise the job would stand still at each checkpoint, until the disk has caught up.
 */
export class Appender implements StagedOutput {
  private handle: FileHandle | undefined;
  private writing = Promise.resolve();
  private syncing = Promise.resolve();
  private unsyncedBytes = 0;

  constructor(private readonly path: string) {}

  async append(bytes: Uint8Array, isLast: boolean): Promise<void> {
    await this.writing;
    const handle = this.handle ?? (await this.open());
    this.writing = inBackground(writeAll(handle, bytes));
    this.unsyncedBytes += bytes.length;
    if (isLast || openFiles > MAX_OPEN_FILES) {
      await Promise.all([this.writing, this.syncing]);
      if (isLast) await handle.sync();
      await this.close();
    } else if (this.unsyncedBytes >= SYNC_BYTES) {
      // Linux reports a failed write to only one sync, so the result of every sync counts.
      await this.syncing;
      this.syncing = inBackground(handle.datasync());
      this.unsyncedBytes = 0;
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.writing, this.syncing]);
    const { handle } = this;
    if (!handle) return;
    this.handle = undefined;
    openFiles--;
    await handle.close();
  }

  private async open(): Promise<FileHandle> {
    this.handle = await open(this.path, "a");
    openFiles++;
    return this.handle;
  }
}

/** `FileHandle.appendFile` writes 512 KiB at a time, and a busy event loop would delay each of those steps. */
async function writeAll(handle: FileHandle, bytes: Uint8Array): Promise<void> {
  for (let at = 0; at < bytes.length; ) at += (await handle.write(bytes, at)).bytesWritten;
}

/** A later `append` throws the error. Until then, it must not count as unhandled. */
function inBackground(work: Promise<void>): Promise<void> {
  work.catch(() => {});
  return work;
}
