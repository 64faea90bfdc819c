import { open, rm } from "node:fs/promises";

export interface Lock {
  /**
   * Use `remove` only when no work is left to guard. After the file is removed, two processes could both get the lock.
   */
  release(options?: { remove?: boolean }): Promise<void>;
}

/** Returns nothing if another process holds the lock. The kernel releases it when the process ends, even on a crash. */
export async function takeLock(path: string): Promise<Lock | undefined> {
  const { tryLock } = await import("fs-native-extensions");
  const file = await open(path, "a");
  let isHeld = false;
  try {
    isHeld = tryLock(file.fd);
  } finally {
    if (!isHeld) await file.close();
  }
  if (!isHeld) return undefined;
  return {
    async release({ remove = false } = {}) {
      await file.close();
      if (remove) await rm(path, { force: true });
    },
  };
}
