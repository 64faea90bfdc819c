import { ConnectorError, type RowBatch, type WriterContext } from "@outfall/connector-api";
import { countRows } from "@outfall/connector-api/bytes";
import type { Serializer } from "@outfall/formats";
import { acceptsBytes, encodePiece } from "./encode-batch.ts";
import type { Layout } from "./layout.ts";

/** Turns all the rows of a job into the bytes of one file, from its start to its end. */
export abstract class OneFileWriter {
  protected rows = 0;
  protected isComplete = false;
  private buffered: unknown[] = [];
  private bufferedBytes = 0;

  protected constructor(
    private readonly layout: Layout,
    private readonly serializer: Serializer,
    protected readonly context: WriterContext<unknown>,
  ) {}

  protected abstract output(bytes: Uint8Array, isLast: boolean): Promise<void>;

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
    await this.output(bytes, isLast);
  }
}
