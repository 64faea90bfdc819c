import { mkdtemp, readdir, readFile, readlink, rm, symlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Appender, MAX_OPEN_FILES, SYNC_BYTES } from "./appender.ts";

const onLinux = test.runIf(process.platform === "linux");

async function newPath() {
  const folder = await mkdtemp(join(tmpdir(), "outfall-appender-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  return join(folder, "rows");
}

async function appenderTo(device) {
  const path = await newPath();
  await symlink(device, path);
  const appender = new Appender(path);
  onTestFinished(() => appender.close());
  return appender;
}

async function openFilesBeside(path) {
  const descriptors = await readdir("/proc/self/fd");
  const targets = await Promise.allSettled(descriptors.map((name) => readlink(`/proc/self/fd/${name}`)));
  return targets.filter(({ value }) => value?.startsWith(dirname(path))).length;
}

test("a file that is synced while it grows has all its bytes in order", async () => {
  const path = await newPath();
  const appender = new Appender(path);
  const pieces = [SYNC_BYTES, 5, SYNC_BYTES, 7].map((length, index) => Buffer.alloc(length, index));
  for (const piece of pieces) await appender.append(piece, piece === pieces.at(-1));
  expect((await readFile(path)).equals(Buffer.concat(pieces))).toBe(true);
});

// /dev/null takes every write and refuses every sync.
onLinux.for([
  { next: "the next sync", length: SYNC_BYTES, isLast: false },
  { next: "the end of the file", length: 1, isLast: true },
])("a failed background sync is reported at $next", async ({ length, isLast }) => {
  const appender = await appenderTo("/dev/null");
  await appender.append(Buffer.alloc(SYNC_BYTES), false);
  await appender.append(Buffer.alloc(SYNC_BYTES / 2), false);
  await expect(appender.append(Buffer.alloc(length), isLast)).rejects.toThrow(/EINVAL.*fdatasync/);
});

onLinux("a failed background write is reported by every later call", async () => {
  const appender = await appenderTo("/dev/full");
  await appender.append(Buffer.alloc(1), false);
  await expect(appender.append(Buffer.alloc(0), false)).rejects.toThrow("ENOSPC");
  await expect(appender.append(Buffer.alloc(0), true)).rejects.toThrow("ENOSPC");
});

onLinux("any number of files can grow at a time, and only some of them stay open", async () => {
  const path = await newPath();
  const names = Array.from({ length: 2 * MAX_OPEN_FILES }, (_, index) => `${path}${index}`);
  const appenders = names.map((name) => new Appender(name));
  for (const [index, appender] of appenders.entries()) await appender.append(Buffer.from(`${index},`), false);
  expect(await openFilesBeside(path)).toBe(MAX_OPEN_FILES);
  for (const appender of appenders.toReversed()) await appender.append(Buffer.from("end"), true);
  expect(await openFilesBeside(path)).toBe(0);
  const contents = await Promise.all(names.map((name) => readFile(name, "utf8")));
  expect(contents).toEqual(names.map((_, index) => `${index},end`));
});

onLinux("an abandoned file is closed after its last write", async () => {
  const path = await newPath();
  const appender = new Appender(path);
  await appender.append(Buffer.alloc(SYNC_BYTES), false);
  await appender.close();
  expect(await openFilesBeside(path)).toBe(0);
  expect((await readFile(path)).length).toBe(SYNC_BYTES);
});
