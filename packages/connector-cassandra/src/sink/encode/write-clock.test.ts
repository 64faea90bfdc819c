import { expect, test, vi } from "vitest";

/** Like another thread, a new copy of the module shares only the environment's data. */
function loadClock() {
  vi.resetModules();
  return import("./write-clock.ts");
}

test("the clocks of two threads each go forward, and never give the same time", async () => {
  const clocks = [await loadClock(), await loadClock()];
  const now = Date.now() * 1000;
  const given = [[], []];
  for (let turn = 0; turn < 5000; turn++) {
    const index = turn % 3 === 0 ? 0 : 1;
    clocks[index].advanceClock(now + 100 * Math.floor(turn / 100));
    const first = clocks[index].reserveTimestamps(3);
    given[index].push(first, first + 1, first + 2);
  }
  for (const times of given) expect(times).toEqual(times.toSorted((a, b) => a - b));
  expect(new Set(given.flat()).size).toBe(15_000);
  for (const clock of clocks) expect(clock.readClock()).toBeGreaterThan(Math.max(...given.flat()));
});
