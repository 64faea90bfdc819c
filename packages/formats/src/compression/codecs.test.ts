import { expect, test } from "vitest";
import { LINE_FEED } from "../text/scanner.ts";
import { CHUNK_BYTES, readRange } from "./codecs.ts";

async function chunksOf(content, start, end) {
  const reader = { read: async (at, length) => content.subarray(at, at + length) };
  const chunks = [];
  for await (const chunk of readRange(reader, start, end, LINE_FEED)) chunks.push(chunk);
  return chunks;
}

test.for([1, 101, CHUNK_BYTES / 2 + 1, CHUNK_BYTES, 2 * CHUNK_BYTES])(
  "the chunks of lines with %i bytes hold each byte of the range once",
  async (lineBytes) => {
    const content = Buffer.alloc(5 * CHUNK_BYTES).map((_, at) =>
      (at + 1) % lineBytes === 0 ? LINE_FEED : 32 + (at % 89),
    );
    const chunks = await chunksOf(content, 3, content.length - 7);
    expect(Buffer.concat(chunks).equals(content.subarray(3, -7))).toBe(true);
    expect(chunks.length).toBeLessThanOrEqual(6);
  },
);

test("with short lines, only the last chunk ends inside a line", async () => {
  const content = Buffer.alloc(2.5 * CHUNK_BYTES, "123456\n");
  const chunks = await chunksOf(content, 0, content.length);
  expect(chunks.map((chunk) => chunk.at(-1) === LINE_FEED)).toEqual([true, true, false]);
});
