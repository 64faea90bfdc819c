import { expect, test } from "vitest";
import { PageSizer } from "./page-size.ts";

function pageAfter(rows, estimate) {
  const sizer = new PageSizer(5000, estimate);
  for (let read = 0; read < rows; read += sizer.rows) sizer.notePage(sizer.rows, 10 * sizer.rows);
  return sizer.rows;
}

test("pages grow only as fast as small rows are seen", () => {
  expect([20_000, 3_000_000].map((rows) => pageAfter(rows))).toEqual([40, 5000]);
});

test("the server's estimate lets pages of small rows grow at once, and bounds those of large rows", () => {
  expect(pageAfter(20_000, { rows: 10_000_000, meanBytes: 100 })).toBe(5000);
  expect(pageAfter(20_000, { rows: 10_000_000, meanBytes: 256 * 1024 })).toBe(4);
});

test("pages of rows in random order grow quickly, but never beyond the number of rows seen", () => {
  const estimate = { rows: 0, meanBytes: 0, isRandomOrder: true };
  const sizer = new PageSizer(5000, estimate);
  const sizes = Array.from({ length: 10 }, () => {
    sizer.notePage(sizer.rows, 10 * sizer.rows);
    return sizer.rows;
  });
  expect(sizes).toEqual([32, 40, 80, 160, 320, 640, 1280, 2560, 5000, 5000]);
});
