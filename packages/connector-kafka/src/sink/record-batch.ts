// Builds record batches, as Kafka's "Message Format" defines them. The library would make a dozen buffers for each message.
import { ByteWriter, borrowWriter, returnWriter } from "@outfall/connector-api/bytes";
import { compressionsAlgorithms, crc32c } from "@platformatic/kafka";
import { AT, IS_TRANSACTIONAL, LENGTH_END, MAGIC, readBatch } from "../source/record-batches.ts";

/** Well below the 1 MB that a topic takes by default. A larger message gets a batch of its own. */
export const BATCH_BYTES = 255 * 1024;

export interface BatchHeader {
  readonly producerId: bigint;
  readonly producerEpoch: number;
  readonly sequence: number;
  readonly isTransactional: boolean;
  readonly compression?: "none" | "gzip" | "snappy" | "lz4";
}

/** The messages for one partition. They all have the time at which the batch was begun. */
export class RecordBatchBuilder {
  count = 0;
  /** Starts with room for the header, so that a batch without compression is not copied. */
  private readonly memory = borrowWriter(AT.records + BATCH_BYTES);
  private readonly createdAt = Date.now();

  constructor() {
    this.memory.claim(AT.records);
  }

  get bytes(): number {
    return this.memory.length - AT.records;
  }

  add(key: Buffer | undefined, value: ByteWriter): void {
    const { memory: out, count } = this;
    const keyLength = key?.length ?? -1;
    // The attributes, the timestamp's delta and the number of headers are one zero each.
    const lengths = sizeOfVarint(count) + sizeOfVarint(keyLength) + sizeOfVarint(value.length);
    writeVarint(out, 3 + lengths + Math.max(0, keyLength) + value.length);
    out.int16(0);
    writeVarint(out, count);
    writeVarint(out, keyLength);
    if (key) out.bytes(key);
    writeVarint(out, value.length);
    out.copy(value.view, 0, value.length);
    out.int8(0);
    this.count++;
  }

  build({ producerId, producerEpoch, sequence, isTransactional, compression = "none" }: BatchHeader): Buffer {
    const algorithm = compression === "none" ? undefined : compressionsAlgorithms[compression];
    const plain = this.memory.buffer.subarray(0, this.memory.length);
    const packed = algorithm?.compressSync(plain.subarray(AT.records));
    const batch = packed ? Buffer.concat([Buffer.alloc(AT.records), packed]) : plain;
    const out = new ByteWriter(AT.records);
    // The broker sets the first offset and the leader's epoch.
    out.safeInt64(0);
    out.int32(batch.length - LENGTH_END);
    out.int32(0);
    out.int8(MAGIC);
    // The checksum, which is set last.
    out.int32(0);
    out.int16((algorithm?.bitmask ?? 0) | (isTransactional ? IS_TRANSACTIONAL : 0));
    out.int32(this.count - 1);
    out.safeInt64(this.createdAt);
    out.safeInt64(this.createdAt);
    out.int64(producerId);
    out.int16(producerEpoch);
    out.int32(sequence);
    out.int32(this.count);
    out.buffer.copy(batch);
    batch.writeUInt32BE(crc32c(batch.subarray(AT.attributes)), AT.crc);
    return batch;
  }

  /** Moves the messages into two batches. */
  async halves(): Promise<RecordBatchBuilder[]> {
    const plain = this.build({ producerId: 0n, producerEpoch: 0, sequence: 0, isTransactional: false });
    const { bytes, starts, lengths, keyStarts, keyLengths } = await readBatch(plain);
    const halves = [new RecordBatchBuilder(), new RecordBatchBuilder()];
    const slice = (start = 0, length = 0): Buffer => bytes.subarray(start, start + length);
    for (const [index, keyLength] of keyLengths.entries()) {
      const value = new ByteWriter();
      value.bytes(slice(starts[index], lengths[index]));
      halves[2 * index < this.count ? 0 : 1]?.add(
        keyLength < 0 ? undefined : slice(keyStarts[index], keyLength),
        value,
      );
    }
    this.release();
    return halves;
  }

  /** Call this when the batch is acknowledged. */
  release(): void {
    returnWriter(this.memory);
  }
}

function zigzag(value: number): number {
  return (value << 1) ^ (value >> 31);
}

function sizeOfVarint(value: number): number {
  return Math.ceil((32 - Math.clz32(zigzag(value) | 1)) / 7);
}

function writeVarint(out: ByteWriter, value: number): void {
  let rest = zigzag(value);
  for (; rest >>> 7 !== 0; rest >>>= 7) out.int8(rest | 0x80);
  out.int8(rest);
}
