// Where a file waits between its first byte and the commit: in a hidden directory, or in an unfinished upload.
import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import { ConnectorError } from "@outfall/connector-api";
import { unlessMissing } from "@outfall/connector-api/fs";
import type { RenamingStorage, Storage, Upload, UploadingStorage } from "../storage/storage.ts";
import { type Owner, stagingName, transactionPrefix } from "./names.ts";

/** Completing an upload is one slow request, so several run at once. */
const PARALLEL_COMPLETIONS = 8;

export interface StagedName {
  /** The file's name in the staging directory, or the receipt of its upload. */
  readonly staged: string;
  /** The final name, relative to the sink's `path`. */
  readonly path: string;
}

/** The staged files of one run and target. Every method but `begin` is idempotent. */
export interface Staging {
  /** Only an upload needs its final `path` already. The result of `finish` is the file's `staged`. */
  begin(path?: string): Promise<Upload>;
  /** Makes the files that have been finished survive a crash. */
  sync(): Promise<void>;
  publish(files: readonly StagedName[]): Promise<void>;
  wasPublished(file: StagedName): Promise<boolean>;
  discard(file: StagedName): Promise<void>;
  discardAll(): Promise<void>;
  /** Keeps any files that are still staged, because a resumed run will commit them. */
  close(): Promise<void>;
}

export function stagingIn(storage: Storage, owner: Owner): Staging {
  return storage.uploads ? uploadStaging(storage, owner) : directoryStaging(storage, owner);
}

export async function exists(storage: Storage, name: string): Promise<boolean> {
  return (await unlessMissing(storage.stat(name))) !== undefined;
}

export function stagedFileIsGone(storage: Storage, staged: string): ConnectorError {
  const fault = `"${storage.pathOf(staged)}" is gone, and was never published.`;
  return new ConnectorError(`${fault} Put it back before you resume, or run the job without --resume.`);
}

function directoryStaging(storage: RenamingStorage, owner: Owner): Staging {
  const staging = stagingName(owner);
  let isCreated = false;
  return {
    async begin() {
      if (!isCreated) await storage.directories?.create(staging);
      isCreated = true;
      const staged = `_${randomUUID()}`;
      const output = storage.stage(`${staging}/${staged}`);
      return {
        heldBytes: 0,
        append: (bytes, isLast) => output.append(bytes, isLast),
        finish: async () => staged,
        abort: () => output.close().finally(() => storage.delete(`${staging}/${staged}`)),
      };
    },
    async sync() {
      await storage.directories?.sync(staging);
      // A committer may delete the directory once it is empty.
      isCreated = false;
    },
    async publish(files) {
      const directories = new Set<string>();
      for (const { staged, path } of files) {
        const directory = posix.dirname(path);
        if (!directories.has(directory)) await storage.directories?.create(directory);
        directories.add(directory);
        const isThere = (await storage.publish(`${staging}/${staged}`, path)) || (await exists(storage, path));
        if (!isThere) throw stagedFileIsGone(storage, `${staging}/${staged}`);
      }
      for (const directory of directories) await storage.directories?.sync(directory);
    },
    wasPublished: async ({ staged }) => !(await exists(storage, `${staging}/${staged}`)),
    discard: ({ staged }) => storage.delete(`${staging}/${staged}`),
    discardAll: () => storage.delete(staging, { recursive: true }),
    async close() {
      await storage.directories?.deleteIfEmpty(staging);
    },
  };
}

function uploadStaging(storage: UploadingStorage, owner: Owner): Staging {
  const { uploads } = storage;
  async function complete({ staged, path }: StagedName): Promise<void> {
    if (await uploads.complete(path, staged)) return;
    const fault = `The upload of "${storage.pathOf(path)}" was aborted before it was complete`;
    const advice = "Run the job without --resume.";
    throw new ConnectorError(`${fault}, for example by a lifecycle rule. ${advice}`, { resumable: false });
  }
  return {
    begin: async (path) => uploads.begin(path as string),
    async sync() {},
    async publish(files) {
      for (let at = 0; at < files.length; at += PARALLEL_COMPLETIONS)
        await Promise.all(files.slice(at, at + PARALLEL_COMPLETIONS).map(complete));
    },
    wasPublished: ({ staged, path }) => uploads.isComplete(path, staged),
    discard: ({ staged, path }) => uploads.abort(path, staged),
    discardAll: () => uploads.abortAll("", (name) => name.includes(transactionPrefix(owner))),
    async close() {},
  };
}
