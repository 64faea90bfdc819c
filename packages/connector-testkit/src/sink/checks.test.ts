import { randomUUID } from "node:crypto";
import { defineOptions, defineSink, secret, z } from "@outfall/connector-api";
import { expect, test } from "vitest";
import { sinkChecks, testSink } from "../index.ts";

const stores = new Map();
const fixture = {
  createTarget() {
    const store = { rows: [], staged: new Map() };
    const name = randomUUID();
    stores.set(name, store);
    return { options: { name, token: "hunter22" }, read: () => store.rows, countStaged: () => store.staged.size };
  },
};

const INSERTS = { INSERT: "write", UPDATE_BEFORE: "reject", UPDATE_AFTER: "reject", DELETE: "reject" };

/** A sink that stages its rows in memory. Each fault is one way to get that wrong. */
function memorySink({ fault = "", contract = {}, model = "committer" } = {}) {
  const publish = (store, ids) => {
    for (const id of ids) {
      store.rows.push(...(store.staged.get(id) ?? []));
      if (fault !== "doubles") store.staged.delete(id);
    }
  };
  const committer = ({ name }) => ({
    combine: (ids) => ids,
    commit: (ids) => publish(stores.get(name), ids),
    abort: (ids) => void ids.map((id) => stores.get(name).staged.delete(id)),
    abortLeftovers: () => fault !== "litters" && stores.get(name).staged.clear(),
  });
  return defineSink({
    name: "Memory",
    description: "",
    options: defineOptions({ name: z.string().describe("The store."), token: secret().describe("The login.") }),
    contract: {
      model: "append",
      delivery: model === "writer" ? "at-least-once" : "exactly-once",
      primaryKey: "ignored",
      rowKinds: INSERTS,
      schemaChanges: "reject",
      ...contract,
    },
    createWriter({ name, token }) {
      const store = stores.get(name);
      const buffer = [];
      return {
        write: ({ rows }) => void buffer.push(...rows.map(([id, name]) => ({ id, name }))),
        prepareCommit() {
          const id = fault === "leaks" ? token + randomUUID() : randomUUID();
          store.staged.set(id, buffer.splice(0, buffer.length - (fault === "drops" ? buffer.length % 10 : 0)));
          if (fault === "hurries" || model === "writer") publish(store, [id]);
          return id;
        },
      };
    },
    createCommitter: model === "committer" ? committer : undefined,
    createAggregatedCommitter: model === "aggregated" ? committer : undefined,
  });
}

for (const model of ["writer", "committer", "aggregated"]) testSink(memorySink({ model }), fixture, `(${model})`);

test.each([
  ["commits in prepareCommit", { fault: "hurries" }, /shows no row before its commit.*prepareCommit made rows visible/],
  ["doubles on replay", { fault: "doubles" }, /duplicate commit.*a second commit changed the target/],
  ["drops its last buffer", { fault: "drops" }, /stores every row.*does not hold its rows/],
  ["drops its last buffer, without a committer", { fault: "drops", model: "writer" }, /resolved before the rows/],
  ["overstates its delivery", { model: "writer", contract: { delivery: "exactly-once" } }, /is not exactly-once/],
  ["overstates its row kinds", { contract: { rowKinds: { ...INSERTS, DELETE: "write" } } }, /applies a DELETE/],
  [
    "overstates its model",
    { contract: { model: "upsert", rowKinds: { ...INSERTS, UPDATE_AFTER: "write" } } },
    /UPDATE_AFTER/,
  ],
  ["overstates its schema changes", { contract: { schemaChanges: "apply" } }, /has no applySchemaChange/],
  ["leaves staged work after a crash", { fault: "litters" }, /staged work is left behind/],
  ["puts a secret in its commit info", { fault: "leaks" }, /must hold no secret/],
])("a sink that %s fails", async (_, flaw, expected) => {
  const failures = [];
  for (const { name, run } of sinkChecks(memorySink(flaw), fixture)) {
    await run().catch((error) => failures.push(`${name}: ${error.message}`));
  }
  expect(failures).toContainEqual(expect.stringMatching(expected));
});
