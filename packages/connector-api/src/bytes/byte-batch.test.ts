import { expect, test, vi } from "vitest";
import { byteBatch, countRows } from "../bytes.ts";

test("a byte batch builds its rows once, on first use, and a copy of it has no bytes", () => {
  const decode = vi.fn(() => ({ rows: [["a"]] }));
  const batch = byteBatch({ count: 1, decode });
  expect([countRows(batch), batch.writeTimes, decode.mock.calls.length]).toEqual([1, undefined, 0]);
  const copy = { ...batch };
  expect([copy.rows, batch.rows, copy.bytes, decode.mock.calls.length]).toEqual([[["a"]], [["a"]], undefined, 1]);
});
