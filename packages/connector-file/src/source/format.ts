import {
  type Column,
  ConnectorError,
  type RowsEvent,
  type SchemaChangeEvent,
  type Table,
} from "@outfall/connector-api";
import type { TableOptions } from "./config.ts";
import type { InputFile } from "./files.ts";

/** How far a file is read. Part of the checkpoint format. */
export interface FilePosition {
  /** Of the file when it was read. */
  readonly stamp: string;
  /** The number of the next line, or of the next row. */
  readonly next: number;
  /** The length and CRC-32 of the text so far, in UTF-8. */
  readonly offset: number;
  readonly crc: number;
  /** The last line so far had no line break. */
  readonly isMidLine?: boolean;
}

export type Piece = (Omit<RowsEvent, "tableId"> | SchemaChangeEvent) & { readonly position: FilePosition };

export interface Decoder {
  /** Yields the file's content after `from`. */
  read(file: InputFile, from?: FilePosition): AsyncIterable<Piece>;
  /** JSON for what it has learnt up to its last piece, and must know in the files that follow. */
  readonly memory?: unknown;
}

/** Both calls throw `OptionsError` when the options do not fit a file. */
export interface InputFormat {
  /**
   * Checks the start of a file against the options. Returns the columns that the file has, where the options give no
   * schema, or nothing if it has no record to tell them by.
   */
  inspect(file: InputFile, options: TableOptions): Promise<readonly Column[] | undefined>;
  createDecoder(options: TableOptions, table: Table, memory?: unknown): Promise<Decoder>;
}

export function textColumns(names: readonly string[]): Column[] {
  return names.map((name) => ({ name, type: { kind: "string" } }));
}

export function fileChanged(file: InputFile): ConnectorError {
  return new ConnectorError(
    `The part of "${file.path}" that was already read has changed. Put it back as it was, or start the job anew.`,
  );
}
