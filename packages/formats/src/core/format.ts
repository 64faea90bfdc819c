import type { Awaitable, RecordFormat } from "@outfall/connector-api";
import type { InputFormat } from "./input.ts";
import type { ReadOptions, WriteOptions } from "./options.ts";
import type { OutputColumn, OutputFormat, Tally } from "./output.ts";
import type { Traits } from "./traits.ts";

/** The last two are options of the file connectors. */
export type ReadOption = keyof ReadOptions | "compress_codec" | "enable_file_split";

/** A format with its own reader and writer. A `RecordFormat` from a package is wrapped in one. */
export interface Format {
  readonly traits: Traits;
  /** The options that have an effect, among those that only some formats have. */
  readOptions?(options: ReadOptions): readonly ReadOption[];
  readonly writeOptions?: readonly (keyof WriteOptions)[];
  /** The values of `compress_codec` for writing, besides "none". */
  readonly codecs?: readonly WriteOptions["compress_codec"][];
  /** The options that a one-line command sets when it writes. */
  readonly commandOptions?: Partial<WriteOptions>;
  /** True if `infer_json_types` applies. A one-line copy sets it. */
  readonly infersTypes?: boolean;
  /** The bytes that a file without an ending starts with. */
  readonly signature?: string;
  /** The name of the one column, if a record has no fields. */
  soleColumn?(options: ReadOptions): string | undefined;
  input?(options: ReadOptions): Awaitable<InputFormat>;
  output?(options: WriteOptions, columns: readonly OutputColumn[], tally: Tally): Awaitable<OutputFormat>;
  /** Present if each message can be read and written like a small file. */
  readonly records?: { readonly format: RecordFormat; readonly options: unknown };
}

export const TEXT_READ_OPTIONS = [
  "encoding",
  "row_delimiter",
  "max_record_length",
  "compress_codec",
  "skip_header_row_number",
] as const;

/** What the formats that write lines of text have in common. */
export const LINE_OUTPUT = {
  writeOptions: ["encoding", "row_delimiter", "date_format", "time_format", "datetime_format", "mark_instants"],
  codecs: ["gzip", "zstd"],
  commandOptions: { mark_instants: true },
} as const satisfies Partial<Format>;
