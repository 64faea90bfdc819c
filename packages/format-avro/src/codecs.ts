import { crc32, deflateRawSync, inflateRawSync } from "node:zlib";
import { ValueError } from "@outfall/connector-api";

export const MAX_BLOCK_BYTES = 256 * 1024 * 1024;
const CRC_BYTES = 4;
/** These decoders return all the output of a slice at once, so the slices are small. */
const STREAMS = new Map([
  ["zstandard", { sliceBytes: 1024, load: () => import("compress-utils/zstd/decompress") }],
  ["bzip2", { sliceBytes: 64, load: () => import("compress-utils/bz2/decompress") }],
  ["xz", { sliceBytes: 1024, load: () => import("compress-utils/xz/decompress") }],
]);

export function tooLarge(): ValueError {
  return new ValueError("it has a block of more than 256 MiB");
}

export async function decompress(codec: string, block: Buffer): Promise<Buffer> {
  if (codec === "null") return block;
  if (codec === "deflate") return inflateRawSync(block, { maxOutputLength: MAX_BLOCK_BYTES });
  if (codec === "snappy") {
    const bytes = await (await import("compress-utils/snappy/decompress")).decompress(block.subarray(0, -CRC_BYTES));
    if (crc32(bytes) !== block.readUInt32BE(block.length - CRC_BYTES))
      throw new ValueError("a block has a wrong checksum");
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }
  const stream = STREAMS.get(codec);
  if (!stream) throw new ValueError(`its codec "${codec}" is unknown`);
  const decoder = await (await stream.load()).createDecompressStream();
  try {
    const parts: Uint8Array[] = [];
    for (let at = 0, size = 0; at < block.length; at += stream.sliceBytes) {
      const part = decoder.write(block.subarray(at, at + stream.sliceBytes));
      size += part.length;
      if (size > MAX_BLOCK_BYTES) throw tooLarge();
      parts.push(part);
    }
    return Buffer.concat([...parts, decoder.finish()]);
  } finally {
    decoder.destroy();
  }
}

/** By the value of `compress_codec`. */
export const COMPRESSORS = {
  none: { name: "null", compress: async (bytes: Buffer) => bytes },
  gzip: { name: "deflate", compress: async (bytes: Buffer) => deflateRawSync(bytes) },
  zstd: {
    name: "zstandard",
    compress: async (bytes: Buffer) => (await import("compress-utils/zstd/compress")).compress(bytes, { level: 1 }),
  },
  snappy: {
    name: "snappy",
    async compress(bytes: Buffer) {
      const checksum = Buffer.alloc(CRC_BYTES);
      checksum.writeUInt32BE(crc32(bytes));
      return Buffer.concat([await (await import("compress-utils/snappy/compress")).compress(bytes), checksum]);
    },
  },
};
