import { setImmediate as settle } from "node:timers/promises";
import { expect, test } from "vitest";
import { RequestWindow } from "./request-window.ts";

test("requests wait in order for room, and one larger than the window goes alone", async () => {
  const window = new RequestWindow(2, 100);
  const admitted = [];
  for (const bytes of [10, 20, 30, 500, 1]) window.enter(bytes).then(() => admitted.push(bytes));

  const seen = [];
  for (const leaving of [10, 20, 30, 500]) {
    await settle();
    seen.push(admitted.splice(0));
    window.leave(leaving);
  }
  await settle();
  expect([...seen, admitted]).toEqual([[10, 20], [30], [], [500], [1]]);
});

test("a full window lets requests in again when there is room for a burst of them", async () => {
  const window = new RequestWindow(4, 100, 3);
  let admitted = 0;
  for (let count = 0; count < 8; count++) window.enter(1).then(() => admitted++);

  const seen = [];
  for (let count = 0; count < 3; count++) {
    window.leave(1);
    await settle();
    seen.push(admitted);
  }
  expect(seen).toEqual([4, 4, 7]);
});
