import { Readable } from "node:stream";
import { crc32 } from "node:zlib";
import { ConnectorError } from "@outfall/connector-api";
import yauzl from "yauzl";
import type { Input, InputReader } from "../core/input.ts";
import { readRange } from "./codecs.ts";

const MAX_ENTRIES = 100_000;
const FILE_TYPE_BITS = 0o170000;
const SYMBOLIC_LINK = 0o120000;

/** A regular file in an archive. Its name is only a label, and is never used as a path. */
export interface ArchiveEntry {
  readonly name: string;
  readonly bytes: number;
  read(): AsyncIterable<Buffer>;
}

export function checkUnpackedSize({ name }: Input, bytes: number, limit: number): void {
  if (bytes <= limit) return;
  throw new ConnectorError(
    `"${name}" unpacks to more than ${limit} bytes. If that is expected, raise "max_unpacked_size".`,
  );
}

/** Lists the files. The sizes are checked before anything is unpacked, and yauzl fails an entry that outgrows its size. */
export async function readZipEntries(input: Input, opened: InputReader, limit: number): Promise<ArchiveEntry[]> {
  class Reader extends yauzl.RandomAccessReader {
    override _readStreamForRange(start: number, end: number): Readable {
      return Readable.from(readRange(opened, start, end), { objectMode: false });
    }
  }
  // With `decodeStrings`, yauzl would refuse the whole archive for a name such as "../a.csv".
  const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(), input.bytes, {
    autoClose: false,
    decodeStrings: false,
  });
  if (zip.entryCount > MAX_ENTRIES) throw new Error(`it has more than ${MAX_ENTRIES} entries, which is the limit`);

  async function* read(entry: yauzl.Entry, name: string): AsyncGenerator<Buffer> {
    if (entry.isEncrypted()) throw new Error(`"${name}" has a password`);
    let crc = 0;
    for await (const chunk of await zip.openReadStreamPromise(entry)) {
      crc = crc32(chunk, crc);
      yield chunk;
    }
    if (crc !== entry.crc32) throw new Error(`"${name}" does not match its checksum, so the file is damaged`);
  }

  const entries: ArchiveEntry[] = [];
  let total = 0;
  for await (const entry of zip.eachEntry()) {
    const name = yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
    total += entry.uncompressedSize;
    checkUnpackedSize(input, total, limit);
    const isLink = ((entry.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK;
    if (!name.endsWith("/") && !isLink)
      entries.push({ name, bytes: entry.uncompressedSize, read: () => read(entry, name) });
  }
  return entries;
}
