import {
  type Checkpoint,
  ConnectorError,
  type RowBatch,
  type SinkWriter,
  type WriterContext,
} from "@outfall/connector-api";
import { type OutputFormat, rejectionOf, type Serializer } from "@outfall/formats";
import type { FileSinkOptions } from "./config.ts";
import { layOut } from "./layout.ts";

/** Writes the content of one file to standard output. */
export class StdoutWriter implements SinkWriter<undefined, string | undefined> {
  private readonly serializer: Serializer;
  private buffered: unknown[] = [];
  private bufferedBytes = 0;
  private rows = 0;
  private isComplete = false;

  private constructor(
    private readonly format: OutputFormat,
    private readonly context: WriterContext<unknown>,
  ) {
    // After a resume, the header has been printed already.
    this.serializer =
      context.restoredStates.length > 0 ? format.joiner.createPartSerializer() : format.createSerializer();
  }

  static async open(options: FileSinkOptions, context: WriterContext<unknown>): Promise<StdoutWriter> {
    if (context.subtaskIndex > 0)
      throw new ConnectorError("Standard output takes one writer. Use one source, and no replicas.");
    return new StdoutWriter((await layOut(options, context.table)).format, context);
  }

  async write(batch: RowBatch): Promise<void> {
    const { format } = this;
    for (const [index, row] of batch.rows.entries()) {
      try {
        const encoded = format.encode(row);
        this.buffered.push(encoded);
        this.bufferedBytes += format.sizeOf(encoded);
        this.rows++;
      } catch (error) {
        this.context.reject({ batch, index, ...rejectionOf(error) });
      }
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
