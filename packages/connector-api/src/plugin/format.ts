import type { z } from "zod";
import type { Field, Row } from "../data/types.ts";
import type { ValueError } from "../errors/errors.ts";
import type { Awaitable } from "./context.ts";

/**
 * Turns bytes into records, and rows into bytes. It works in every connector for files and messages.
 * Those do the rest: compression, batches, types, positions and commits.
 */
export interface RecordFormat<Options = unknown> {
  /** From `defineOptions`. A job sets these in `format_options`. */
  readonly options?: z.ZodType<Options>;
  /** True if `read` calls `declare`. */
  readonly hasSchema?: boolean;
  /** True if a file has a header or compressed blocks. Such a format applies `codec` itself, and is not for messages. */
  readonly isContainer?: boolean;
  /**
   * Yields each record of one file or message. A chunk of `bytes` may end anywhere.
   * Yield a `ValueError` for a bad record that can be skipped. Throw one if the rest cannot be read.
   */
  read?(bytes: AsyncIterable<Buffer>, context: FormatReadContext<Options>): AsyncIterable<FormatRecord>;
  /** Throws `OptionsError` if the format cannot hold the columns. */
  createEncoder?(columns: readonly Field[], context: FormatWriteContext<Options>): Awaitable<RecordEncoder>;
}

/** After `declare`, a `Row` of those columns. Otherwise an object whose values are text, or JSON as from `parseJson`. */
export type FormatRecord = Row | Readonly<Record<string, unknown>> | ValueError;

export interface FormatReadContext<Options> {
  readonly options: Options;
  /** Gives the columns and their types, once and before the first record. */
  declare(columns: readonly Field[]): void;
}

export interface FormatWriteContext<Options> {
  readonly options: Options;
  /** The job's `compress_codec`, for a container. */
  readonly codec: "none" | "gzip" | "zstd" | "snappy";
}

/** The output of several encoders may be joined in one file, after one `head`. */
export interface RecordEncoder {
  /** One record, with any separator. Throws `ValueError` for a bad row. The result is copied before the next call. */
  encode(row: Row): string | Uint8Array;
  /** For a container: the start of each file. */
  readonly head?: Uint8Array;
  /** For a container: wraps this many encoded records. */
  block?(records: Buffer, count: number): Awaitable<Uint8Array>;
}

/** The package's `package.json` gives the format's name and file endings, in `outfall.formats`. */
export function defineFormat<Options = undefined>(format: RecordFormat<Options>): RecordFormat<Options> {
  return format;
}
