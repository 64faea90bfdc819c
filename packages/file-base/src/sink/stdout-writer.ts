import { type Checkpoint, ConnectorError, type SinkWriter, type WriterContext } from "@outfall/connector-api";
import type { FileSinkOptions } from "./config.ts";
import { layOut } from "./layout.ts";
import { OneFileWriter } from "./one-file-writer.ts";

/** Writes the content of one file to standard output. */
export class StdoutWriter extends OneFileWriter implements SinkWriter<undefined, string | undefined> {
  static async open(options: FileSinkOptions, context: WriterContext<unknown>): Promise<StdoutWriter> {
    if (context.subtaskIndex > 0)
      throw new ConnectorError("Standard output takes one writer. Use one source, and no replicas.");
    const layout = await layOut(options, context.table, context);
    const { format } = layout;
    // After a resume, the header has been printed already.
    const isResumed = context.restoredStates.length > 0;
    const serializer = isResumed ? format.joiner.createPartSerializer() : format.createSerializer();
    return new StdoutWriter(layout, serializer, context);
  }

  async prepareCommit({ isLast }: Checkpoint): Promise<undefined> {
    await this.flush(isLast);
  }

  snapshotState(): string | undefined {
    return this.rows > 0 || this.context.restoredStates.length > 0 ? "begun" : undefined;
  }

  protected async output(bytes: Uint8Array): Promise<void> {
    await this.context.printBytes(bytes);
  }
}
