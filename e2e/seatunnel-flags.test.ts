import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { outfall, printedRows, reportOf, scratchFolder, start } from "./outfall.fixture.ts";

function folderWithJob(env = "") {
  const cwd = scratchFolder();
  const source =
    'FakeSource { row.num = ${rows}, split.num = 2, split.read-interval = "${pause:1}", schema { fields { n = int } } }';
  writeFileSync(join(cwd, "job.conf"), `env { ${env} }\nsource { ${source} }\nsink { Console {} }`);
  return cwd;
}

test.each([
  "-c job.conf -i rows=2",
  "--config job.conf --variable rows=2 -m local",
  "-e LOCAL --config=job.conf -i rows=2",
])("outfall %s runs the job", async (line) => {
  const engineKeys =
    'spark.master = local, flink.x = 1, jars = "a.jar", savemode.execute.location = CLIENT, tag_filter { a = b }';
  const { code, stdout } = await outfall([...line.split(" "), "--strict"], { cwd: folderWithJob(engineKeys) });
  expect([code, printedRows(stdout).length]).toEqual([0, 2]);
});

test("--check only validates, and --name names the job", async () => {
  const cwd = folderWithJob("job.name = own");
  expect(await outfall(["-c", "job.conf", "-i", "rows=2", "--check"], { cwd })).toEqual({
    code: 0,
    stdout: "",
    stderr: "The job is valid.\n",
  });
  expect(reportOf(await outfall(["-c", "job.conf", "-i", "rows=2", "-n", "given", "--json"], { cwd })).jobName).toBe(
    "given",
  );
});

test("--restore goes on with a run, whose metrics were served", async () => {
  const cwd = folderWithJob();
  const args = ["-c", "job.conf", "-i", "rows=4", "-i", "pause=3000", "--json"];
  const { child, output, ended } = start([...args, "--metrics-port", "0"], { cwd });
  await vi.waitUntil(() => printedRows(output.stdout).length === 2, { timeout: 60_000, interval: 10 });
  const metrics = await (await fetch(/http:\S+/.exec(output.stderr)[0])).text();
  child.kill("SIGTERM");
  expect(metrics).toMatch(/^outfall_rows_received_total\{node="Console sink.* 2$/m);

  const resumed = await outfall([...args, "-r", reportOf(await ended).runId], { cwd });
  expect([resumed.code, printedRows(resumed.stdout).length, reportOf(resumed).written]).toEqual([0, 2, 4]);
});

test.each([
  ["-c job.conf -m cluster", /no cluster mode.*compatibility\.md/],
  ["-c job.conf --async", /does not have SeaTunnel's flag --async.*compatibility\.md/],
  ["-cn prod -c job.conf", /flag -cn/],
  ["-l", /flag -l/],
  ["-i rows=1", /Name the job/],
  ["-c job.conf --metrics-port http", /port from 0 to 65535/],
])("outfall %s is refused", async (line, message) => {
  expect(await outfall(line.split(" "), { cwd: folderWithJob() })).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringMatching(message),
  });
});

test("a plugin that Outfall lacks points to the compatibility page", async () => {
  const { code, stderr } = await outfall(["-c", "-"], {
    input: "source { MongoDB {} } transform { LLM {} } sink { Console {} }",
  });
  expect([code, stderr.match(/compatibility\.md/g).length]).toEqual([2, 2]);
});

test.each([
  ["rows=1", 0, "info", "done"],
  ["rows=x", 2, "error", "invalid"],
])("with --log-format json and %s, every line on standard error is JSON", async (variable, code, level, status) => {
  const args = ["run", "job.conf", "-i", variable, "--log-format", "json", "--verbose"];
  const result = await outfall(args, { cwd: folderWithJob("unknown = 1") });
  const lines = result.stderr.trimEnd().split("\n").map(JSON.parse);
  expect([result.code, lines.at(-1)]).toMatchObject([code, { level, status }]);
  expect(lines.filter((line) => !(Date.parse(line.time) && line.level && line.message))).toEqual([]);
  expect(result.stderr).toContain("Unknown option");
});
