import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { use } from "outfall";
import { expect, test, vi } from "vitest";
import { attempt, recorder, SCHEMA, times, useS3 } from "./harness.fixture.ts";
import { s3Source } from "./index.ts";
import { BLOCK_BYTES } from "./object-reader.ts";
import { s3Storage } from "./s3-storage.ts";

const s3 = await useS3();
const sourceOf = (options) => use(s3Source, { ...s3.options, file_format_type: "csv", schema: SCHEMA, ...options });
const lines = (count, name) => times(count, (id) => `${id},${name}\n`).join("");

async function read(options, { env, onBatch } = {}) {
  const { rows, sink } = recorder(onBatch);
  return { rows, ...(await attempt({ env, source: sourceOf(options), sink })) };
}

test("any ranges of an object give its bytes", async () => {
  const content = randomBytes(20.5 * BLOCK_BYTES);
  await s3.put("random", content);
  const storage = s3Storage("random", s3.options);
  const reader = await storage.open("", await storage.stat(""), false);
  const offset = fc.oneof(
    fc.nat(22 * BLOCK_BYTES),
    fc.tuple(fc.nat(21), fc.nat(2)).map(([block, more]) => Math.max(0, block * BLOCK_BYTES + more - 1)),
  );
  const givesRange = async (start, length) =>
    (await reader.read(start, length)).equals(content.subarray(start, start + length));
  await fc.assert(fc.asyncProperty(offset, offset, givesRange), { seed: 1, numRuns: 15 });
  await reader.close();
});

test("a folder of more than 1,000 objects is read whole, without its markers and its neighbours", async () => {
  for (let from = 0; from < 1050; from += 25)
    await Promise.all(times(25, (n) => s3.put(`many/${from + n}.csv`, `${from + n},a\n`)));
  for (const key of ["many/empty/", "many/old_$folder$"]) await s3.put(key, "");
  for (const key of ["many/_SUCCESS", "many-more/1.csv", "many.csv"]) await s3.put(key, "-1,wrong\n");
  expect((await read({ path: "/many" })).rows).toEqual(times(1050, (id) => [id, "a"]));
});

test("a glob, folder names with values, and keys with unusual characters", async () => {
  await s3.put("odd/city=São Paulo/a+b %41&#.csv", "1,a\n");
  await s3.put("odd/city=Oslo/b.txt", "2,b\n");
  expect((await read({ path: "/odd/*/*.csv" })).rows).toEqual([[1, "a", "São Paulo"]]);
});

test("subtasks read the parts of one object", async () => {
  await s3.put("large.csv", lines(30_000, "x".repeat(100)));
  const { rows } = await read(
    { path: "large.csv", enable_file_split: true, file_split_size: 500_000 },
    { env: { parallelism: 3 } },
  );
  expect(rows.map(([id]) => id).sort((a, b) => a - b)).toEqual(times(30_000, (id) => id));
});

test("an object that is replaced during the read fails the job, and no row of the new version is read", async () => {
  const [before, after] = ["a", "b"].map((letter) => lines(30_000, letter.repeat(1000)));
  await s3.put("replaced.csv", before);
  let replacing = null;
  const onBatch = () => (replacing ??= s3.put("replaced.csv", after));
  const { rows, error } = await read({ path: "replaced.csv" }, { onBatch });
  expect(error).toContain('"s3://outfall/replaced.csv" changed while it was being read');
  expect(new Set(rows.map(([, name]) => name[0]))).toEqual(new Set(["a"]));
});

test("a folder can be watched before it has an object", async () => {
  const { rows, sink } = recorder();
  const stop = new AbortController();
  const job = { env: { "job.mode": "STREAMING" }, source: sourceOf({ path: "/watched", watch: true }), sink };
  const ending = attempt(job, { signal: stop.signal });
  await sleep(1000);
  await s3.put("watched/1.csv", "1,a\n");
  await vi.waitUntil(() => rows.length > 0, { timeout: 60_000 });
  stop.abort();
  await ending;
  expect(rows).toEqual([[1, "a"]]);
});

test("each table of tables_configs uses the connection beside the list", async () => {
  for (const name of ["a", "b"]) await s3.put(`tables/${name}.csv`, `1,${name}\n`);
  const tables_configs = ["a", "b"].map((name) => ({
    path: `/tables/${name}.csv`,
    file_format_type: "csv",
    schema: SCHEMA,
  }));
  const { rows, sink } = recorder();
  const { warnings } = await attempt({ source: use(s3Source, { ...s3.options, tables_configs }), sink });
  expect([rows.map(String).sort(), warnings]).toEqual([["1,a", "1,b"], []]);
});

const NO_KEYS = { access_key: undefined, secret_key: undefined };

test("credentials come from the SDK's chain, or are left out", async () => {
  for (const key of ["public/a.csv", "private/a.csv"]) await s3.put(key, "1,a\n");
  expect((await read({ path: "private/a.csv", ...NO_KEYS })).rows).toEqual([[1, "a"]]);
  expect((await read({ path: "public/a.csv", ...NO_KEYS, anonymous: true })).rows).toEqual([[1, "a"]]);
  expect((await read({ path: "private/a.csv", ...NO_KEYS, anonymous: true })).error).toContain("access is denied");
});

test.each([
  [{ path: "/nothing" }, "does not exist"],
  [{ bucket: "s3a://no-such-bucket" }, "the bucket does not exist"],
  [{ secret_key: "wrong-s3cret" }, "the server refuses the credentials"],
  [{ secret_key: undefined }, 'need both "access_key" and "secret_key"'],
  [{ profile: "other" }, "Only one of"],
  [{ "fs.s3a.endpoint": s3.endpoint.replace("http://", "") }, "Start the endpoint with http://"],
  [{ hadoop_s3_properties: { "fs.s3a.encryption.algorithm": "SSE-KMS" } }, "cannot choose the encryption"],
])("%j is refused", async (options, message) => {
  const { error } = await read({ path: "/many/", ...options });
  expect(error).toContain(message);
  expect(error).not.toContain("s3cret");
});
