import type { InputReader, RewindableStream } from "@outfall/formats";

/** `path` is the value of the plugin's `path` option. `options` may hold more, such as credentials. */
export type StorageFactory<Options, Result = Storage> = (path: string, options: Options) => Result;

export type Storage = RenamingStorage | UploadingStorage;

export type Entry = { readonly name: string; readonly isDirectory: boolean };

export interface FileVersion {
  /** Changes whenever the file is modified or replaced. Stored in checkpoints. */
  readonly stamp: string;
  /** Infinite for a stream. */
  readonly bytes: number;
}

/**
 * The files below one root: a directory on a disk, or a prefix in a bucket. Names are relative to the root and use "/".
 * The empty name is the root itself. `list` and `stat` report a missing name with an error whose `code` is "ENOENT".
 */
export interface SourceStorage {
  /** The absolute path or URL of the root. */
  readonly location: string;
  /** The name of a file as messages show it. */
  pathOf(name: string): string;
  /** For a remote storage: a URL that identifies the file, also among several servers. */
  urlOf?(name: string): string;
  /** The pause between two listings of a watched directory. */
  readonly pollMs: number;
  rootKind(): Promise<"file" | "directory" | "stream" | "missing" | "broken link" | "other">;
  /** The files and directories directly in a directory, in any order. Hidden names are included. */
  list(directory: string): Promise<Entry[]>;
  stat(name: string): Promise<FileVersion>;
  /** Opens a file for reading byte ranges. With `mayGrow`, bytes appended after `version` do not count as a change. */
  open(name: string, version: FileVersion, mayGrow: boolean): Promise<InputReader>;
  readText(name: string): Promise<string>;
  /** For a root that is a stream, such as a pipe. `open` gives the same stream until `close` is called. */
  readonly stream?: { open(): RewindableStream; close(): void };
  /** Absent for a storage that has no real directories, such as S3. */
  readonly directories?: {
    create(name: string): Promise<void>;
    /** Makes the creation, renaming and deletion of the directory's entries survive a crash. */
    sync(name: string): Promise<void>;
    /** Returns false if the directory still exists. */
    deleteIfEmpty(name: string): Promise<boolean>;
  };
}

interface StorageBase extends SourceStorage {
  /** Throws `OptionsError` if a sink must not use the root. Returns whether the root exists. */
  checkTarget(willDeleteData: boolean): Promise<boolean>;
  /** Atomically creates or replaces a small file. The file must survive a crash. */
  writeText(name: string, text: string): Promise<void>;
  /** Deletes a file or, with `recursive`, a directory and its content. A missing name is not an error. */
  delete(name: string, options?: { readonly recursive: boolean }): Promise<void>;
}

export interface StagedOutput {
  /**
   * May write in the background, so `bytes` must not be changed, and a later call may throw this call's error.
   * After the call with `isLast`, the output is closed, and its whole content survives a crash.
   */
  append(bytes: Uint8Array, isLast: boolean): Promise<void>;
  /** Gives up an unfinished output. Nothing is written after it resolves. */
  close(): Promise<void>;
}

/** Stages a file under a hidden name, and publishes it by renaming it. */
export interface RenamingStorage extends StorageBase {
  readonly uploads?: undefined;
  /** Creates a staged file, or continues it. */
  stage(name: string): StagedOutput;
  /** Cuts a staged file to this length, or creates it empty. */
  truncate(name: string, bytes: number): Promise<void>;
  /** Gives a staged file a second name. Returns false if the file system has no hard links. */
  link(staged: string, name: string): Promise<boolean>;
  /** Atomically moves a staged file to its final name. Returns false if the staged file does not exist. */
  publish(staged: string, name: string): Promise<boolean>;
}

/** Stages a file as an unfinished upload to its final name, and publishes it by completing the upload. */
export interface UploadingStorage extends StorageBase {
  readonly uploads: Uploads;
}

/** A `receipt` comes from `Upload.finish`, and is stored in checkpoints. Every method is idempotent. */
export interface Uploads {
  begin(name: string): Upload;
  /** Makes the file visible. Returns false if the upload is gone and was never completed. */
  complete(name: string, receipt: string): Promise<boolean>;
  isComplete(name: string, receipt: string): Promise<boolean>;
  abort(name: string, receipt: string): Promise<void>;
  /** Aborts each unfinished upload whose name starts with `prefix` and passes the test. */
  abortAll(prefix: string, matches: (name: string) => boolean): Promise<void>;
}

export interface Upload {
  /** The bytes that stay in memory until there are enough for a part, or until the last call of `append`. */
  readonly heldBytes: number;
  /** Resolves when more bytes may be given. They may still be on their way, and a later call may throw their error. */
  append(bytes: Uint8Array, isLast: boolean): Promise<void>;
  /** Called after the last `append`. Resolves with the receipt when all bytes would survive a crash. */
  finish(): Promise<string>;
  abort(): Promise<void>;
}
