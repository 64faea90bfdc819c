// What users installed and stored with the last release must work with this checkout.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createKeyspace } from "@outfall/test-cassandra";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { filesIn, outfall, publishedRows, ROOT, reportOf, scratchFolder, start } from "../outfall.fixture.ts";
import { CORE, LONG, PNPM, sh, tarballsOf } from "./clone.fixture.ts";

const RELEASE = "f2004555e3c2a98520a8e61438b3226770f45183";
const PLUGINS = [
  "connector-assert",
  "connector-cassandra",
  "connector-console",
  "connector-fake",
  "connector-file",
  "transforms",
];
const PACKAGES = [...CORE, ...PLUGINS].map((name) => (name === "outfall" ? name : `@outfall/${name}`));
const ROWS = 3000;

// A shallow clone lacks the commit.
describe.skipIf(spawnSync("git", ["cat-file", "-e", RELEASE], { cwd: ROOT }).status !== 0)("the last release", () => {
  let work: string;
  afterAll(() => rmSync(work, { recursive: true }));
  const binOf = (project) => join(work, project, "node_modules/outfall/bin/outfall.js");

  beforeAll(async () => {
    work = mkdtempSync(join(tmpdir(), "outfall-released-"));
    const [old, current] = ["old", "current"].map((name) => join(work, name));
    const only = `${PNPM} ${PACKAGES.map((name) => `--filter ${name}`).join(" ")}`;
    const pack = (folder) => `${only} --config.ignore-scripts=true pack --pack-destination ${folder}/tarballs`;
    await sh(ROOT, `mkdir ${old} && git archive ${RELEASE} | tar -x -C ${old} && ${pack(current)}`);
    // The release's workspace lacks this setting. pnpm-workspace.yaml explains it.
    const anyPnpm = { npm_config_manage_package_manager_versions: "false" };
    await sh(old, `${PNPM} install --frozen-lockfile && ${only} exec tsup --no-dts && ${pack(old)}`, anyPnpm);
    const projects = { released: [old, old], mixed: [current, old], upgraded: [current, current] };
    for (const [name, [runner, plugins]] of Object.entries(projects)) {
      const install = `npm install ${tarballsOf(runner, ...CORE)} ${tarballsOf(plugins, ...PLUGINS)}`;
      await sh(work, `mkdir ${name} && cd ${name} && npm init --yes && ${install}`);
    }
  }, LONG.timeout);

  test.each(PACKAGES)("has no export of %s in its manual that is gone now", async (name) => {
    const exportsIn = async (project) =>
      JSON.parse(
        await sh(join(work, project), `node -e 'import("${name}").then((m) => console.log("%j", Object.keys(m)))'`),
      );
    const released = await exportsIn("released");
    expect(released).not.toEqual([]);
    const pages = ["grep", "-h", "", RELEASE, "--", "*.md", ":!*.api.md"];
    const manual = spawnSync("git", pages, { cwd: ROOT, encoding: "utf8", maxBuffer: 2 ** 24 }).stdout;
    const words = new Set(
      manual
        .match(/```.*?```|`[^`]+`/gs)
        .join(" ")
        .match(/\w+/g),
    );
    const upgraded = await exportsIn("upgraded");
    expect(released.filter((key) => words.has(key) && !upgraded.includes(key))).toEqual([]);
  });

  test.each([
    ["its own connectors", "mixed"],
    ["the new connectors", "upgraded"],
  ])("leaves a checkpoint that the new runner resumes with %s", async (_, project) => {
    const db = await createKeyspace();
    onTestFinished(() => db.drop());
    await db.run("CREATE TABLE t (id int PRIMARY KEY, name text, copy text)");
    const cwd = scratchFolder();
    const ids = Array.from({ length: ROWS }, (_, id) => id);
    mkdirSync(join(cwd, "in"));
    // Long rows, so that the file is read in several pieces and a checkpoint can fall inside it.
    writeFileSync(join(cwd, "in/a.csv"), `id,name\n${ids.map((id) => `${id},${"x".repeat(1000)}\n`).join("")}`);
    const job = {
      env: { "checkpoint.interval": 50, "read_limit.rows_per_second": "${rate}" },
      source: [{ plugin_name: "LocalFile", path: "in", file_format_type: "csv" }],
      transform: [{ plugin_name: "Copy", fields: { copy: "id" } }],
      sink: [
        { plugin_name: "Cassandra", ...db.options, table: "t" },
        { plugin_name: "LocalFile", path: "out", file_format_type: "json" },
      ],
    };
    writeFileSync(join(cwd, "job.json"), JSON.stringify(job));
    const storedRows = () =>
      filesIn(join(cwd, ".outfall"))
        .filter((name) => name.endsWith(".json"))
        .map((name) => JSON.parse(readFileSync(join(cwd, ".outfall", name), "utf8")).run.checkpoint.counts.read)[0];

    const first = start(["run", "job.json", "-i", "rate=200"], { cwd, bin: binOf("released") });
    await vi.waitUntil(() => storedRows() > 0, { timeout: 60_000 });
    first.child.kill("SIGKILL");
    await first.ended;
    const before = storedRows();
    expect(before).toBeLessThan(ROWS);

    const second = await outfall(["run", "job.json", "-i", "rate=1000000", "--resume", "--json"], {
      cwd,
      bin: binOf(project),
    });
    expect(second.stderr).toContain(`after ${before} rows`);
    expect(reportOf(second)).toMatchObject({ status: "done", read: ROWS, written: 2 * ROWS });
    const idsOf = (rows) => rows.map(({ copy }) => Number(copy)).sort((a, b) => a - b);
    expect(idsOf(publishedRows(join(cwd, "out")))).toEqual(ids);
    expect(idsOf(await db.select("SELECT copy FROM t"))).toEqual(ids);
  });
});
