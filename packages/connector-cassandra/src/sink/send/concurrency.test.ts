import { setImmediate as settle } from "node:timers/promises";
import { errors, types } from "cassandra-driver";
import { expect, test } from "vitest";
import { times } from "../../harness.fixture.ts";
import { Concurrency } from "./concurrency.ts";

/** The most requests that were under way at once. */
async function round(concurrency, count, error) {
  let running = 0;
  let most = 0;
  const request = async () => {
    most = Math.max(most, ++running);
    await settle();
    running--;
    if (error) throw error;
  };
  await Promise.allSettled(times(count, () => concurrency.run(request)));
  return most;
}

const refusal = (name) => new errors.ResponseError(types.responseErrorCodes[name], name);

test.each(["overloaded", "writeTimeout", "readTimeout"])("a round of %s halves the limit once", async (name) => {
  const concurrency = new Concurrency(32);
  await round(concurrency, 32, refusal(name));
  expect(await round(concurrency, 17)).toBe(16);
});

test("the limit falls to one and no lower, and climbs back to where it began", async () => {
  const concurrency = new Concurrency(32);
  await round(concurrency, 200, refusal("overloaded"));
  expect(await round(concurrency, 5, refusal("overloaded"))).toBe(1);
  expect(await round(concurrency, 2000)).toBe(32);
});

test("other errors leave the limit alone", async () => {
  const concurrency = new Concurrency(8);
  await round(concurrency, 50, refusal("unavailableException"));
  expect(await round(concurrency, 8)).toBe(8);
});
