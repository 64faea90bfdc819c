import { tableOption } from "@outfall/connector-api";
import { expect, test } from "vitest";
import { fileSinkMethods, fileSinkOptions, fileSourceMethods, fileSourceOptions } from "./index.ts";

/** A storage like S3: a flat map from keys to bytes, without real directories. */
function objectStore(objects) {
  const get = async (name) => objects.get(name) ?? Promise.reject(Object.assign(new Error(name), { code: "ENOENT" }));
  return {
    location: "memory:",
    pathOf: (name) => `memory:/${name}`,
    rootKind: async () => "directory",
    async list(directory) {
      const prefix = directory && `${directory}/`;
      const below = [...objects.keys()].filter((key) => key.startsWith(prefix));
      const names = new Set(below.map((key) => key.slice(prefix.length).split("/")[0]));
      return [...names].map((name) => ({ name, isDirectory: !objects.has(prefix + name) }));
    },
    stat: async (name) => ({ stamp: "1", bytes: (await get(name)).length }),
    open: async (name) => ({
      read: async (start, length) => (await get(name)).subarray(start, start + length),
      async close() {},
    }),
    readText: async (name) => String(await get(name)),
    checkTarget: async () => true,
    stage: async (name, bytes) => objects.set(name, Buffer.concat([objects.get(name) ?? Buffer.alloc(0), bytes])),
    async publish(staged, name) {
      if (objects.has(staged)) objects.set(name, objects.get(staged));
      return objects.delete(staged);
    },
    writeText: async (name, text) => objects.set(name, Buffer.from(text)),
    delete: async (name) => objects.delete(name),
  };
}

test("a storage without directories takes a partitioned commit, and gives the rows back", async () => {
  const objects = new Map([["city=Old/old.csv", Buffer.from("0\n")]]);
  const schema = { fields: { id: "int", city: "string" } };
  const table = tableOption.parse(schema);
  const context = { table, tables: [table], runId: "run1", targetId: "1-0", subtaskIndex: 0, restoredStates: [] };
  const rows = [
    [1, "Oslo"],
    [2, "Rome"],
  ];

  const sink = fileSinkMethods(() => objectStore(objects));
  const sinkOptions = fileSinkOptions.parse({ path: "out", partition_by: ["city"], data_save_mode: "DROP_DATA" });
  const writer = await sink.createWriter(sinkOptions, context);
  await writer.write({ rows });
  const commits = [await writer.prepareCommit({ id: 1 })];
  await sink.createCommitter(sinkOptions, context).commit(commits);
  const manifests = sink.createAggregatedCommitter(sinkOptions, context);
  await manifests.commit(manifests.combine(commits));
  expect([...objects.keys()].sort()).toEqual([
    "_manifest-run1-1-0-000001.json",
    "city=Oslo/T_run1_1-0_000001_0_000000.csv",
    "city=Rome/T_run1_1-0_000001_0_000001.csv",
  ]);

  const source = fileSourceMethods(() => objectStore(objects));
  const sourceOptions = fileSourceOptions.parse({ path: "out", file_format_type: "csv", schema });
  const { splits } = await source.plan(sourceOptions, { parallelism: 1, signal: new AbortController().signal });
  const reader = await source.createReader(sourceOptions, context);
  const read = [];
  for (const split of splits) for await (const { batch } of reader.read(split)) read.push(...batch.rows);
  expect(read).toEqual(rows);
});
