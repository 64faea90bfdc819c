// Mistakes in a job or a command that must not let it run.
import { expect, test } from "vitest";
import { userWith } from "../commands/user.fixture.ts";
import { numberedRows, ROOT } from "../outfall.fixture.ts";
import { CONSOLE, file, lines, paced, project } from "./project.fixture.ts";

const refusal = (pattern) => ({ code: 2, stderr: expect.stringMatching(pattern) });
const SOURCE = "source { FakeSource { plugin_output = rows, schema { fields { id = int } } } }";

test.each([
  ['include "filter.conf"', "Console {}", "filter.conf"],
  ["", "Console { plugin_input = rowz }", "rowz"],
  ["", 'LocalFile { path = "out/${day}" }', "day"],
  ["", "Cassandra { host = db, keyspace = k, table = t, tsl = true }", 'Unknown option "tsl"'],
  ["", "Cassandra { host = db, keyspace = k, table = t, ttll = 60 }", 'Did you mean "ttl"'],
  ["transfrom { Filter {} }", "Console {}", 'Did you mean "transform"'],
])("a job with %j and the sink %s is refused", async (more, sink, message) => {
  const user = userWith({ "job.conf": `${more}\n${SOURCE}\nsink { ${sink} }` });
  expect(await user.run(["check", "job.conf", "--offline"])).toMatchObject(refusal(message));
});

test.each([
  { plugin_name: "Cassandra", host: "db", keyspace: "k", table: "t", ssl: true },
  { plugin_name: "Kafka", "bootstrap.servers": "b:9092", topic: "t", "kafka.config": { "ssl.cipher.suites": "x" } },
  { plugin_name: "S3File", bucket: "b", path: "/p", hadoop_s3_properties: { "fs.s3a.assumed.role.arn": "x" } },
])("an unknown option about security is an error for $plugin_name", async (sink) => {
  const outcome = await project().launch({ source: numberedRows(1), sink }, ["check", "--offline"]).ended;
  expect(outcome).toMatchObject(refusal("about security"));
});

test.each([
  { "kafka.config": { "ssl.keystore.key": "hunter22" } },
  { url: "jdbc:postgresql://db/shop?sslpassword=hunter22" },
  { properties: { password: "hunter22" } },
  { headers: { "X-Login": "hunter22" } },
  { authorization: "Bearer hunter22" },
  { url: "https://api.example.com/orders?key=hunter22" },
])("inspect masks %j", async (options) => {
  const { stdout } = await project().launch({ source: { plugin_name: "Any", ...options }, sink: CONSOLE }, ["inspect"])
    .ended;
  expect([stdout.includes("******"), stdout.includes("hunter22")]).toEqual([true, false]);
});

test.each([
  ["kafka://127.0.0.1:1/t", "--to", "kafka.config={ ssl.keystore.key = hunter22 }"],
  ["postgres://127.0.0.1:1/shop/t?sslpassword=hunter22"],
  ["postgres://127.0.0.1:1/shop/t", "--to", "properties.password=hunter22"],
])("a command line with a secret is refused: %s %s %s", async (...target) => {
  const { code, stdout, stderr } = await userWith({ "a.csv": "id\n1\n" }, { PGPASSWORD: "x" }).run([
    "copy",
    "a.csv",
    ...target,
    "--print-job",
  ]);
  expect([code, (stdout + stderr).includes("hunter22")]).toEqual([2, false]);
});

/** An installed connector whose sink appends to a file, and takes the URL log://NAME. */
const LOG_CONNECTOR = {
  "node_modules/log/package.json": JSON.stringify({
    name: "log",
    type: "module",
    exports: "./index.js",
    outfall: { apiVersion: 1, plugins: [{ kind: "sink", name: "Log", export: "sink", schemes: ["log"] }] },
  }),
  "node_modules/log/index.js": `
    import { appendFileSync } from "node:fs";
    import { defineOptions, defineSink } from "${ROOT}packages/connector-api/dist/index.js";
    export const sink = defineSink({
      name: "Log",
      description: "",
      options: defineOptions({}),
      commandLine: { usage: "log://NAME", commonOptions: [], resolve: () => ({ options: {} }) },
      contract: {
        ...{ model: "append", delivery: "at-least-once", primaryKey: "ignored", schemaChanges: "reject" },
        rowKinds: { INSERT: "write", UPDATE_BEFORE: "reject", UPDATE_AFTER: "reject", DELETE: "reject" },
      },
      createWriter: () => ({ write: ({ rows }) => appendFileSync("log", rows.join("\\n")), prepareCommit() {} }),
    });`,
};

test("delete is refused for a sink that cannot delete", async () => {
  const user = userWith({ ...LOG_CONNECTOR, "a.csv": "id\n1\n" });
  expect(await user.run(["delete", "a.csv", "log://x"])).toMatchObject(refusal("cannot delete rows"));
  await user.succeed(["copy", "a.csv", "log://x"]);
  expect(user.read("log")).toBe("1");
});

test("a batch job into a sink that would get rows twice resumes only if that is allowed", async () => {
  const user = project({ ...LOG_CONNECTOR, "a.csv": `id\n${lines(30_000, (id) => `${id}${" ".repeat(20)}`)}` });
  const job = { source: file("a.csv"), sink: { plugin_name: "Log" } };
  await user.kill({ ...job, env: paced(10_000) });
  expect(await user.run(job, "--resume")).toMatchObject(refusal("--to allow_duplicates=true"));
  const allowed = { ...job, sink: { ...job.sink, allow_duplicates: true } };
  expect(await user.run(allowed, "--resume")).toMatchObject({ code: 0, stderr: expect.stringContaining("Resuming") });
});
