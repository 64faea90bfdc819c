import { open, rm } from "node:fs/promises";

export interface Lock {
  /** Remove the file only if whoever takes the lock next will find that its work is done: two could then hold it. */
  release(options?: { remove?: boolean }): Promise<void>;
}

/** Returns nothing if another process holds it. The kernel holds the lock, so it ends with the process however that ends. */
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
