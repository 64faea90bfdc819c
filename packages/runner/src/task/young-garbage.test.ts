import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { noteUsedRows } from "./young-garbage.ts";

test("dead buffers do not pile up, and the program that runs the job gets no gc function", () => {
  let most = 0;
  const before = process.memoryUsage().arrayBuffers;
  for (let batch = 0; batch < 400; batch++) {
    noteUsedRows({ buffer: Buffer.alloc(256 * 1024), offsets: new Int32Array(0) });
    most = Math.max(most, process.memoryUsage().arrayBuffers - before);
  }
  // Left to itself, V8 lets 32 MiB gather.
  expect(most).toBeLessThan(8 * 1024 * 1024);
  expect([globalThis.gc, runInNewContext("globalThis.gc")]).toEqual([undefined, undefined]);
});
