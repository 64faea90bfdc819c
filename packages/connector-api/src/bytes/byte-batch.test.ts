import { expect, test, vi } from "vitest";
import { byteBatch, consecutiveOrigin, countRows } from "../bytes.ts";

test("a byte batch builds its rows once, on first use, and a copy of it has no bytes", () => {
  const decode = vi.fn(() => ({ rows: [["a"]] }));
  const batch = byteBatch({ count: 1, decode });
  expect([countRows(batch), batch.writeTimes, decode.mock.calls.length]).toEqual([1, undefined, 0]);
  const copy = { ...batch };
  expect([copy.rows, batch.rows, copy.bytes, decode.mock.calls.length]).toEqual([[["a"]], [["a"]], undefined, 1]);
});

test("a copy of a consecutive origin has its numbers", () => {
  expect({ ...consecutiveOrigin("a.csv", "line", 5, 3) }).toEqual({
    source: "a.csv",
    unit: "line",
    numbers: [5, 6, 7],
  });
});
