import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { Outbox } from "./outbox.ts";

test("the events of one turn travel together, in order", async () => {
  const sent = [];
  const outbox = new Outbox(async (events) => void sent.push(events));
  for (const event of [1, 2]) outbox.push(event);
  await nextTurn();
  outbox.push(3);
  await outbox.drain();
  expect(sent).toEqual([[1, 2], [3]]);
});

test("a worker gets only so far ahead of a host that does not answer", async () => {
  const answers = [];
  const outbox = new Outbox(() => new Promise((answer) => answers.push(answer)));
  const isHeld = () => Promise.race([outbox.keepUp().then(() => false), nextTurn(true)]);
  while (answers.length < 100 && !(await isHeld())) {
    outbox.push("event");
    await nextTurn();
  }
  expect(answers).toHaveLength(17);
  answers[0]();
  expect(await isHeld()).toBe(false);
});

test("a event that the host failed on fails every later wait", async () => {
  const outbox = new Outbox(async ([event]) => event === "bad" && Promise.reject(new Error("disk full")));
  for (const event of ["bad", "good"]) {
    outbox.push(event);
    await expect(outbox.drain()).rejects.toThrow("disk full");
  }
  await expect(outbox.keepUp()).rejects.toThrow("disk full");
});
