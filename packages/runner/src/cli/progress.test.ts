import { expect, test } from "vitest";
import { describeProgress } from "./progress.ts";

test.each([
  [{ read: 250_000, total: 1_000_000 }, 25_000, "250,000 of 1,000,000 rows read, 10,000 rows/s, 1 min 15 s left"],
  [{ read: 10, total: 10_000 }, 10_000, "10 of 10,000 rows read, 1 rows/s, 2 h 46 min left"],
  [{ read: 1500 }, 500, "1,500 rows read, 3,000 rows/s"],
])("%j after %i ms", (progress, elapsedMs, line) => {
  expect(describeProgress(progress, elapsedMs)).toBe(line);
});
