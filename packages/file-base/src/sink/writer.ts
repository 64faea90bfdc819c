import { randomUUID } from "node:crypto";
import { posix } from "node:path";
import type { Checkpoint, RowBatch, SchemaChange, SinkWriter, WriterContext } from "@outfall/connector-api";
import { ConnectorError } from "@outfall/connector-api";
import { countRows } from "@outfall/connector-api/bytes";
import type { Serializer } from "@outfall/formats";
import type { Storage } from "../storage/storage.ts";
import type { FileSinkOptions } from "./config.ts";
import { acceptsBytes, encodePiece } from "./encode-batch.ts";
import { type Layout, layOut } from "./layout.ts";
import { fileNamer, stagingName, transactionId } from "./names.ts";

/** The limit for all the files of one writer together. */
const MAX_BUFFERED_BYTES = 32 * 1024 * 1024;
/** Stops a job that partitions by a column of unique values. The checkpoint lists every file. */
const MAX_FILES_PER_CHECKPOINT = 100_000;

export interface PublishedFile {
  /** Relative to the sink's `path`. */
  readonly path: string;
  readonly rows: number;
  readonly bytes: number;
}

/** One writer's files for one checkpoint. `staged` is a file's name in the staging directory. Stored in checkpoints. */
export interface FileCommit {
  readonly checkpoint: number;
  readonly files: readonly (PublishedFile & { readonly staged: string })[];
}

/** The storage's absolute location. When a run resumes, a relative `path` must resolve to the same location. */
export type WriterState = string;

/** A file that is being written. No file handle is kept between flushes, so there can be many such files. */
interface StagedFile {
  readonly staged: string;
  /** The partition directory in which the file will be published. */
  readonly directory: string;
  readonly extension: string;
  readonly serializer: Serializer;
  readonly buffered: unknown[];
  bufferedBytes: number;
  rows: number;
  bytes: number;
}

/** Writes files into a hidden staging directory below `path`. `FileCommitter` publishes them. */
export class FileWriter implements SinkWriter<FileCommit, WriterState> {
  private readonly staging: string;
  /** The files begun since the last checkpoint, oldest first. */
  private readonly files: StagedFile[] = [];
  /** The files that can take more rows, by partition directory. */
  private readonly open = new Map<string, StagedFile>();
  private bufferedBytes = 0;

  private constructor(
    private readonly options: FileSinkOptions,
    private readonly storage: Storage,
    private readonly context: WriterContext<WriterState | undefined>,
    private readonly nameFile: Awaited<ReturnType<typeof fileNamer>>,
    private layout: Layout,
  ) {
    this.staging = stagingName(context);
  }

  static async open(
    options: FileSinkOptions,
    storage: Storage,
    context: WriterContext<WriterState | undefined>,
  ): Promise<FileWriter> {
    const earlier = context.restoredStates.find((location) => location !== storage.location);
    if (earlier !== undefined) {
      const moved = `The run wrote to "${earlier}", and "path" now leads to "${storage.location}".`;
      throw new ConnectorError(`${moved} Resume it from the same working directory.`);
    }
    await storage.directories?.create("");
    return new FileWriter(options, storage, context, await fileNamer(options), await layOut(options, context.table));
  }

  acceptsBytes(): true | string {
    return acceptsBytes(this.layout);
  }

  async write(batch: RowBatch): Promise<void> {
    const { layout } = this;
    const { format } = layout;
    const rowsPerFile = Math.min(this.options.batch_size, format.maxRows ?? Infinity);
    for (let index = 0, rows = countRows(batch); index < rows; ) {
      const room = batch.bytes ? rowsPerFile - (this.open.get("")?.rows ?? 0) : 1;
      const piece = encodePiece(layout, batch, index, room, this.context);
      index += piece?.count ?? 1;
      if (!piece) continue;
      const file = this.open.get(piece.directory) ?? (await this.begin(piece.directory));
      const size = format.sizeOf(piece.encoded);
      file.buffered.push(piece.encoded);
      file.rows += piece.count;
      file.bufferedBytes += size;
      this.bufferedBytes += size;
      const isFull = file.rows >= rowsPerFile;
      if (isFull || file.bufferedBytes >= format.flushBytes) await this.flushFile(file, isFull);
      if (this.bufferedBytes >= MAX_BUFFERED_BYTES) await this.flushAll(false);
    }
  }

  async prepareCommit({ id }: Checkpoint): Promise<FileCommit | undefined> {
    if (this.files.length === 0) return undefined;
    await this.flushAll(true);
    await this.storage.directories?.sync(this.staging);
    const files = this.files.splice(0).map(({ staged, directory, extension, rows, bytes }, index) => {
      const name = this.nameFile(transactionId(this.context, id, this.context.subtaskIndex, index), extension);
      return { staged, path: posix.join(directory, name), rows, bytes };
    });
    return { checkpoint: id, files };
  }

  flush(): Promise<void> {
    return this.flushAll(false);
  }

  snapshotState(): WriterState {
    return this.storage.location;
  }

  /** A file has only one schema, so later rows go into new files. */
  async applySchemaChange({ after }: SchemaChange): Promise<void> {
    await this.flushAll(true);
    this.layout = await layOut(this.options, after);
  }

  async close(): Promise<void> {
    for (const { staged } of this.files) await this.storage.delete(`${this.staging}/${staged}`);
  }

  private async begin(directory: string): Promise<StagedFile> {
    if (this.files.length >= MAX_FILES_PER_CHECKPOINT) {
      const advice = 'Partition by columns with fewer values, or raise "batch_size".';
      throw new ConnectorError(`One checkpoint would have more than ${MAX_FILES_PER_CHECKPOINT} files. ${advice}`);
    }
    if (this.files.length === 0) await this.storage.directories?.create(this.staging);
    const { format } = this.layout;
    const { extension } = format;
    const serializer = this.options.single_file ? format.joiner.createPartSerializer() : format.createSerializer();
    const staged = `_${randomUUID()}`;
    const file = { staged, directory, extension, serializer, buffered: [], bufferedBytes: 0, rows: 0, bytes: 0 };
    this.files.push(file);
    this.open.set(directory, file);
    return file;
  }

  private async flushFile(file: StagedFile, isLast: boolean): Promise<void> {
    if (isLast) this.open.delete(file.directory);
    else if (file.buffered.length === 0) return;
    const bytes = await file.serializer.serialize(file.buffered.splice(0), isLast);
    this.bufferedBytes -= file.bufferedBytes;
    file.bufferedBytes = 0;
    await this.storage.stage(`${this.staging}/${file.staged}`, bytes, isLast);
    file.bytes += bytes.length;
  }

  private async flushAll(isLast: boolean): Promise<void> {
    for (const file of [...this.open.values()]) await this.flushFile(file, isLast);
  }
}
