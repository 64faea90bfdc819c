import { mkdtemp, readFile, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Appender, SYNC_BYTES } from "./appender.ts";

async function newPath() {
  const folder = await mkdtemp(join(tmpdir(), "outfall-appender-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return join(folder, "rows");
}

test("a file that is synced while it grows has all its bytes in order", async () => {
  const path = await newPath();
  const appender = new Appender();
  const pieces = [SYNC_BYTES, 5, SYNC_BYTES, 7].map((length, index) => Buffer.alloc(length, index));
  for (const piece of pieces) await appender.append(path, piece, piece === pieces.at(-1));
  expect((await readFile(path)).equals(Buffer.concat(pieces))).toBe(true);
});

// On Linux, /dev/null takes every write and refuses every sync.
test.runIf(process.platform === "linux").for([
  { next: "the next sync", length: SYNC_BYTES, isLast: false },
  { next: "the end of the file", length: 1, isLast: true },
])("a failed background sync is reported at $next", async ({ length, isLast }) => {
  const path = await newPath();
  const appender = new Appender();
  await symlink("/dev/null", path);
  await appender.append(path, Buffer.alloc(SYNC_BYTES), false);
  await appender.append(path, Buffer.alloc(SYNC_BYTES / 2), false);
  await rm(path);
  await expect(appender.append(path, Buffer.alloc(length), isLast)).rejects.toThrow(/EINVAL|ENOENT/);
});
