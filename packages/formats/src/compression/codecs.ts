import { pipeline, Readable } from "node:stream";
import { promisify } from "node:util";
import { createGunzip, gzip } from "node:zlib";
import type { Compression, Input, InputReader } from "../core/input.ts";

/** Each chunk passes through dozens of asynchronous steps. With 64 KiB, those steps make a load a fifth slower. */
export const CHUNK_BYTES = 384 * 1024;
/** A chunk may end this much earlier. The next chunk reads those bytes again. */
const MAX_REREAD_BYTES = 16 * 1024;
/**
 * These decoders return all the output of a slice at once, so the slices are small. At worst, 4 bytes of Zstandard
 * unpack to 128 KiB, and 40 bytes of bzip2 to 45 MB.
 */
const DECODERS = {
  zstd: { sliceBytes: 1024, load: () => import("compress-utils/zstd/decompress") },
  bzip2: { sliceBytes: 64, load: () => import("compress-utils/bz2/decompress") },
};

/**
 * The input's bytes after decompression. `start` must be 0 if the input is compressed or is a stream.
 * Where that is easy, a chunk ends with `lastByte`. A reader of lines then needs no copy to join two chunks.
 */
export function readBytes(input: Input, start = 0, lastByte?: number): AsyncIterable<Buffer> {
  const stored = input.stream?.() ?? readStored(input, start, input.compression ? undefined : lastByte);
  return input.compression ? decompress(input.compression, stored) : stored;
}

async function* readStored(input: Input, start: number, lastByte?: number): AsyncGenerator<Buffer> {
  const reader = await input.open();
  try {
    yield* readRange(reader, start, input.bytes, lastByte);
  } finally {
    await reader.close();
  }
}

export async function* readRange(
  reader: InputReader,
  start: number,
  end: number,
  lastByte?: number,
): AsyncGenerator<Buffer> {
  for (let at = start; at < end; ) {
    const chunk = await reader.read(at, Math.min(CHUNK_BYTES, end - at));
    const cut = lastByte === undefined || at + CHUNK_BYTES >= end ? 0 : chunk.lastIndexOf(lastByte) + 1;
    const length = cut > CHUNK_BYTES - MAX_REREAD_BYTES ? cut : CHUNK_BYTES;
    at += length;
    yield chunk.subarray(0, length);
  }
}

export async function* decompress(
  codec: Compression,
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
): AsyncGenerator<Buffer> {
  if (codec === "gzip") {
    // The pipeline hands any error to its last stream, whose iterator throws it.
    yield* pipeline(Readable.from(chunks, { highWaterMark: 1 }), createGunzip({ chunkSize: CHUNK_BYTES }), () => {});
    return;
  }
  const { sliceBytes, load } = DECODERS[codec];
  const decoder = await (await load()).createDecompressStream();
  try {
    for await (const chunk of chunks) {
      for (const slice of slicesOf(chunk, sliceBytes)) yield* slicesOf(decoder.write(slice), CHUNK_BYTES);
    }
    yield* slicesOf(decoder.finish(), CHUNK_BYTES);
  } finally {
    decoder.destroy();
  }
}

function slicesOf({ buffer, byteOffset, length }: Uint8Array, size: number): Buffer[] {
  const slices: Buffer[] = [];
  for (let at = 0; at < length; at += size)
    slices.push(Buffer.from(buffer, byteOffset + at, Math.min(size, length - at)));
  return slices;
}

export async function loadZstdCompressor(): Promise<(bytes: Uint8Array) => Uint8Array> {
  const { preload, compressSync } = await import("compress-utils/zstd/compress");
  await preload();
  return (bytes) => compressSync(bytes, { level: 1 });
}

export const COMPRESSED_ENDINGS: Readonly<Record<string, string>> = { gzip: ".gz", zstd: ".zst" };

/** Each call gives a whole gzip member or Zstandard frame. Joined, they form a valid file, so no compressor stays open. */
export async function loadCompressor(codec: string): Promise<(bytes: Buffer) => Uint8Array | Promise<Uint8Array>> {
  if (codec === "zstd") return loadZstdCompressor();
  return codec === "gzip" ? promisify(gzip) : (bytes) => bytes;
}
