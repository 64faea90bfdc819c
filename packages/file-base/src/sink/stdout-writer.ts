import {
  type Checkpoint,
  ConnectorError,
  type RowBatch,
  type SinkWriter,
  type WriterContext,
} from "@outfall/connector-api";
import { countRows } from "@outfall/connector-api/bytes";
import type { Serializer } from "@outfall/formats";
import type { FileSinkOptions } from "./config.ts";
import { acceptsBytes, encodePiece } from "./encode-batch.ts";
import { type Layout, layOut } from "./layout.ts";

/** Writes the content of one file to standard output. */
export class StdoutWriter implements SinkWriter<undefined, string | undefined> {
  private readonly serializer: Serializer;
  private buffered: unknown[] = [];
  private bufferedBytes = 0;
  private rows = 0;
  private isComplete = false;

  private constructor(
    private readonly layout: Layout,
    private readonly context: WriterContext<unknown>,
  ) {
    const { format } = layout;
    // After a resume, the header has been printed already.
    this.serializer =
      context.restoredStates.length > 0 ? format.joiner.createPartSerializer() : format.createSerializer();
  }

  static async open(options: FileSinkOptions, context: WriterContext<unknown>): Promise<StdoutWriter> {
    if (context.subtaskIndex > 0)
      throw new ConnectorError("Standard output takes one writer. Use one source, and no replicas.");
    return new StdoutWriter(await layOut(options, context.table), context);
  }

  acceptsBytes(): true | string {
    return acceptsBytes(this.layout);
  }

  async write(batch: RowBatch): Promise<void> {
    const { format } = this.layout;
    for (let index = 0, rows = countRows(batch); index < rows; ) {
      const piece = encodePiece(this.layout, batch, index, rows, this.context);
      index += piece?.count ?? 1;
      if (!piece) continue;
      this.buffered.push(piece.encoded);
      this.bufferedBytes += format.sizeOf(piece.encoded);
      this.rows += piece.count;
    }
    if (this.rows > (format.maxRows ?? Infinity))
      throw new ConnectorError(`The format holds at most ${format.maxRows} rows in one file.`);
    if (this.bufferedBytes >= format.flushBytes) await this.flush();
  }

  async flush(isLast = false): Promise<void> {
    if (this.isComplete) return;
    const bytes = await this.serializer.serialize(this.buffered, isLast);
    [this.buffered, this.bufferedBytes, this.isComplete] = [[], 0, isLast];
    await this.context.printBytes?.(bytes);
  }

  async prepareCommit({ isLast }: Checkpoint): Promise<undefined> {
    await this.flush(isLast);
  }

  snapshotState(): string | undefined {
    return this.rows > 0 || this.context.restoredStates.length > 0 ? "begun" : undefined;
  }
}
