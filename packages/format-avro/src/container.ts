// An Avro file is a header and blocks of records. The header and each block end with the file's sync marker.

import { createHash } from "node:crypto";
import { type RecordEncoder, ValueError } from "@outfall/connector-api";
import { ByteWriter } from "@outfall/connector-api/bytes";
import { Cursor, EndOfData, writeBytes, writeInt, writeString } from "./binary.ts";
import { type COMPRESSORS, decompress, MAX_BLOCK_BYTES, tooLarge } from "./codecs.ts";
import type { Schema } from "./read-types.ts";

const MAGIC = Buffer.from("Obj\x01");
const SYNC_BYTES = 16;

export class ContainerReader {
  private readonly chunks: AsyncIterator<Buffer>;
  private unread: Buffer = Buffer.alloc(0);
  private codec = "null";
  private hasOldCalendar = false;
  private sync: Buffer = Buffer.alloc(0);

  constructor(bytes: AsyncIterable<Buffer>) {
    this.chunks = bytes[Symbol.asyncIterator]();
  }

  /** Returns nothing for an empty file. */
  readHeader(): Promise<Schema | undefined> {
    return this.take((cursor) => {
      if (!cursor.bytes(MAGIC.length).equals(MAGIC)) throw new ValueError("it is not an Avro container file");
      const metadata = new Map<string, string>();
      cursor.items(() => metadata.set(cursor.string(), cursor.bytes().toString()));
      this.sync = cursor.bytes(SYNC_BYTES);
      this.codec = metadata.get("avro.codec") ?? this.codec;
      this.hasOldCalendar =
        metadata.has("org.apache.spark.legacyDateTime") || /^2\./.test(metadata.get("org.apache.spark.version") ?? "");
      return JSON.parse(metadata.get("avro.schema") ?? "");
    });
  }

  /** Returns nothing at the end of the file. */
  async readBlock(): Promise<{ count: number; cursor: Cursor } | undefined> {
    const block = await this.take((cursor) => {
      const [count, bytes] = [cursor.int(), cursor.bytes()];
      if (count < 0 || count > MAX_BLOCK_BYTES || !cursor.bytes(SYNC_BYTES).equals(this.sync))
        throw new ValueError("a block is damaged");
      return { count, bytes };
    });
    return (
      block && {
        count: block.count,
        cursor: new Cursor(await decompress(this.codec, block.bytes), this.hasOldCalendar),
      }
    );
  }

  /** Tries `parse` on twice as many bytes each time, until they are enough. */
  private async take<T>(parse: (cursor: Cursor) => T): Promise<T | undefined> {
    for (;;) {
      const cursor = new Cursor(this.unread);
      try {
        const result = parse(cursor);
        this.unread = this.unread.subarray(cursor.at);
        return result;
      } catch (error) {
        if (!(error instanceof EndOfData)) throw error;
        if (await this.readMore()) continue;
        if (this.unread.length > 0) throw error;
        return undefined;
      }
    }
  }

  private async readMore(): Promise<boolean> {
    const { length } = this.unread;
    if (length > MAX_BLOCK_BYTES) throw tooLarge();
    const parts = [this.unread];
    for (let added = 0; added <= length; ) {
      const { done, value } = await this.chunks.next();
      if (done) break;
      parts.push(value);
      added += value.length;
    }
    this.unread = Buffer.concat(parts);
    return this.unread.length > length;
  }
}

export function containerWriter(
  schema: Schema,
  { name, compress }: (typeof COMPRESSORS)[keyof typeof COMPRESSORS],
): Omit<RecordEncoder, "encode"> {
  const text = JSON.stringify(schema);
  // The marker is not random, because the blocks of one file may come from several writers.
  const sync = createHash("sha256").update(text).digest().subarray(0, SYNC_BYTES);
  const head = new ByteWriter();
  head.bytes(MAGIC);
  writeInt(head, 2);
  for (const part of ["avro.schema", text, "avro.codec", name]) writeString(head, part);
  writeInt(head, 0);
  head.bytes(sync);
  return {
    head: head.toBuffer(),
    async block(records, count) {
      const out = new ByteWriter();
      writeInt(out, count);
      writeBytes(out, await compress(records));
      out.bytes(sync);
      return out.toBuffer();
    },
  };
}
