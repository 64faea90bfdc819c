import { fstatSync, type Stats } from "node:fs";
import {
  appendFile,
  chmod,
  link,
  lstat,
  open,
  readdir,
  readFile,
  realpath,
  rename,
  rm,
  rmdir,
  stat,
  truncate,
} from "node:fs/promises";
import { homedir } from "node:os";
import { join, relative, resolve } from "node:path";
import { ConnectorError, optionError } from "@outfall/connector-api";
import { explainFileError, makeDirectory, replaceFile, syncDirectory, unlessMissing } from "@outfall/connector-api/fs";
import { type Entry, type FileVersion, isHidden, type Storage } from "@outfall/file-base";
import type { InputReader } from "@outfall/formats";
import { Appender } from "./appender.ts";
import { isStandardInput, STREAM_VERSION, streamAt } from "./streams.ts";

export function localDisk(root: string): Storage {
  const pathOf = (name: string): string => (isStandardInput(root) ? "<stdin>" : join(root, name));
  return {
    location: resolve(root),
    pathOf,
    pollMs: 500,
    async rootKind() {
      if (isStandardInput(root)) return "stream";
      const found = await unlessMissing(stat(root));
      if (!found) return (await unlessMissing(lstat(root))) ? "broken link" : "missing";
      return found.isFile() ? "file" : found.isDirectory() ? "directory" : found.isFIFO() ? "stream" : "other";
    },
    list: (directory) => list(pathOf(directory)),
    async stat(name) {
      const found = isStandardInput(root) ? undefined : await stat(pathOf(name));
      return !found || (name === "" && found.isFIFO()) ? STREAM_VERSION : versionOf(found);
    },
    stream: streamAt(root, pathOf("")),
    open: (name, version, mayGrow) => openVersion(pathOf(name), version, mayGrow),
    readText: (name) => readFile(pathOf(name), "utf8"),
    checkTarget: (willDeleteData) => checkTarget(root, willDeleteData),
    stage(name) {
      const appender = new Appender(pathOf(name));
      // An error names the sink's directory, because the user does not know the staged file.
      const explain = explainFor(pathOf(""));
      return {
        append: (bytes, isLast) => appender.append(bytes, isLast).catch(explain),
        close: () => appender.close(),
      };
    },
    async truncate(name, bytes) {
      await appendFile(pathOf(name), "");
      await truncate(pathOf(name), bytes);
    },
    // File systems refuse links with many different codes. The copy that is made instead reports any real fault.
    link: (staged, name) =>
      link(pathOf(staged), pathOf(name)).then(
        () => true,
        () => false,
      ),
    publish: async (staged, name) =>
      (await unlessMissing(moveOver(pathOf(staged), pathOf(name)).then(() => true))) ?? false,
    writeText: (name, text) => replaceFile(pathOf(name), text),
    delete: (name, options) => rm(pathOf(name), { ...options, force: true }),
    directories: {
      create: (name) => makeDirectory(pathOf(name)),
      sync: (name) => syncDirectory(pathOf(name)),
      deleteIfEmpty: (name) => deleteIfEmpty(pathOf(name)),
    },
  };
}

function versionOf({ size, mtimeMs }: Stats): FileVersion {
  return { stamp: `${size}@${mtimeMs}`, bytes: size };
}

/** A file that is replaced keeps its permissions, so that private data stays private. */
async function moveOver(staged: string, path: string): Promise<void> {
  const replaced = await unlessMissing(stat(path));
  if (replaced) await chmod(staged, replaced.mode);
  await rename(staged, path);
}

function explainFor(path: string): (error: unknown) => never {
  return (error) => {
    throw explainFileError(error, path);
  };
}

/** Links to directories are left out. A broken link counts as a file, so that the attempt to read it reports it. */
async function list(directory: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const entry of await readdir(directory, { withFileTypes: true })) {
    const { name } = entry;
    const isLink = entry.isSymbolicLink() && !isHidden(name);
    const isFile = isLink ? ((await unlessMissing(stat(join(directory, name))))?.isFile() ?? true) : entry.isFile();
    if (isFile || entry.isDirectory()) entries.push({ name, isDirectory: !isFile });
  }
  return entries;
}

/** Checks the size and the modification time after each read, so that no byte of an overwritten file becomes a row. */
async function openVersion(path: string, version: FileVersion, mayGrow: boolean): Promise<InputReader> {
  const handle = await open(path).catch(explainFor(path));
  const hasChanged = (): boolean => {
    const now = versionOf(fstatSync(handle.fd));
    return now.stamp !== version.stamp && !(mayGrow && now.bytes > version.bytes);
  };
  return {
    async read(start, length) {
      const bytes = Buffer.allocUnsafeSlow(Math.max(0, Math.min(length, version.bytes - start)));
      for (let at = 0; at < bytes.length; ) {
        const { bytesRead } = await handle.read(bytes, at, bytes.length - at, start + at).catch(explainFor(path));
        if (bytesRead === 0 || hasChanged()) {
          const advice = "Make sure that it is complete, and that nothing writes to it.";
          throw new ConnectorError(`"${path}" changed while it was being read. ${advice}`);
        }
        at += bytesRead;
      }
      return bytes;
    },
    close: () => handle.close(),
  };
}

async function checkTarget(path: string, willDeleteData: boolean): Promise<boolean> {
  // The runner reports a path that cannot be written.
  const found = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (!["ENOENT", "ENOTDIR", "EACCES"].includes(error.code ?? "")) throw error;
  });
  if (!found) return false;
  if (!found.isDirectory()) throw optionError("path", `"${path}" is a file.`, "Name a directory for the output files.");
  const real = await realpath(path);
  const contains = (other: string): boolean => !/^\.\.([/\\]|$)/.test(relative(real, other));
  if (willDeleteData && [process.cwd(), homedir()].some(contains)) {
    const message = `DROP_DATA would delete the files in "${real}", which holds the working or the home directory.`;
    throw optionError("path", message, "Name a directory that holds only this job's output.");
  }
  return true;
}

async function deleteIfEmpty(directory: string): Promise<boolean> {
  try {
    await unlessMissing(rmdir(directory));
    return true;
  } catch (error) {
    // Some systems report another error first, such as EBUSY for a mount point that has files.
    if ((error as NodeJS.ErrnoException).code === "ENOTEMPTY" || (await readdir(directory)).length > 0) return false;
    throw error;
  }
}
