import { pipeline, Readable } from "node:stream";
import { extract } from "tar-stream";
import { type Input, unreadable } from "../core/input.ts";
import { readBytes } from "./codecs.ts";
import { RewindableStream, withRandomAccess } from "./rewindable.ts";
import { type ArchiveEntry, checkUnpackedSize, readZipEntries } from "./zip.ts";

/** Yields the archive's regular files in their stored order. An entry can be read only until the next is requested. */
export async function* readArchive(input: Input, kind: "zip" | "tar", limit: number): AsyncGenerator<ArchiveEntry> {
  try {
    yield* kind === "zip" ? zipEntries(await withRandomAccess(input), limit) : tarEntries(input, limit);
  } catch (cause) {
    throw unreadable(input, cause, `a ${kind} archive`);
  }
}

async function* zipEntries(input: Input, limit: number): AsyncGenerator<ArchiveEntry> {
  const opened = await input.open();
  try {
    yield* await readZipEntries(input, opened, limit);
  } finally {
    await opened.close();
  }
}

async function* tarEntries(input: Input, limit: number): AsyncGenerator<ArchiveEntry> {
  const tar = extract();
  // The pipeline hands any error to its last stream, whose iterator throws it.
  pipeline(Readable.from(readBytes(input), { highWaterMark: 1 }), tar as never, () => {});
  let total = 0;
  for await (const entry of tar) {
    const { name, type, size: bytes = 0 } = entry.header;
    total += bytes;
    checkUnpackedSize(input, total, limit);
    const content = new RewindableStream(entry as AsyncIterable<Buffer>, name);
    if (type === "file") yield { name, bytes, read: () => content.read() };
    await content.drain();
  }
}
