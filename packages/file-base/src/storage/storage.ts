import type { InputReader, RewindableStream } from "@outfall/formats";

/** `path` is the value of the plugin's `path` option. `options` may hold more, such as credentials. */
export type StorageFactory<Options> = (path: string, options: Options) => Storage;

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
export interface Storage {
  /** The absolute path or URL of the root. */
  readonly location: string;
  /** The name of a file as messages show it. */
  pathOf(name: string): string;
  rootKind(): Promise<"file" | "directory" | "stream" | "missing" | "broken link" | "other">;
  /** The files and directories directly in a directory, in any order. Hidden names are included. */
  list(directory: string): Promise<Entry[]>;
  stat(name: string): Promise<FileVersion>;
  /** Opens a file for reading byte ranges. With `mayGrow`, bytes appended after `version` do not count as a change. */
  open(name: string, version: FileVersion, mayGrow: boolean): Promise<InputReader>;
  readText(name: string): Promise<string>;
  /** For a root that is a stream, such as a pipe. `open` gives the same stream until `close` is called. */
  readonly stream?: { open(): RewindableStream; close(): void };

  /** Throws `OptionsError` if a sink must not use the root. Returns whether the root exists. */
  checkTarget(willDeleteData: boolean): Promise<boolean>;
  /** Creates a staged file or appends to it. After the call with `isLast`, the content must survive a crash. */
  stage(name: string, bytes: Uint8Array, isLast: boolean): Promise<void>;
  /** Cuts a staged file to this length, or creates it empty. Without this method, a storage cannot write a single file. */
  truncate?(name: string, bytes: number): Promise<void>;
  /** Atomically moves a staged file to its final name. Returns false if the staged file does not exist. */
  publish(staged: string, name: string): Promise<boolean>;
  /** Atomically creates or replaces a small file. The file must survive a crash. */
  writeText(name: string, text: string): Promise<void>;
  /** Deletes a file or, with `recursive`, a directory and its content. A missing name is not an error. */
  delete(name: string, options?: { readonly recursive: boolean }): Promise<void>;
  /** Absent for a storage that has no real directories, such as S3. */
  readonly directories?: {
    create(name: string): Promise<void>;
    /** Makes the creation, renaming and deletion of the directory's entries survive a crash. */
    sync(name: string): Promise<void>;
    /** Returns false if the directory still exists. */
    deleteIfEmpty(name: string): Promise<boolean>;
  };
}
