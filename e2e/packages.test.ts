import { cpSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { discoverPlugins, firstPartyPackage } from "@outfall/plugin-discovery";
import { expect, test } from "vitest";
import { jobOf, numberedRows, outfall, printedRows, ROOT, scratchFolder } from "./outfall.fixture.ts";

/** A project with the runner and these connectors, and none of the checkout's others above it. */
function projectWith(...connectors) {
  const cwd = scratchFolder();
  const runner = join(cwd, "node_modules/outfall");
  for (const part of ["bin", "dist", "package.json"]) {
    cpSync(join(ROOT, "packages/runner", part), join(runner, part), { recursive: true });
  }
  symlinkSync(join(ROOT, "packages/runner/node_modules"), join(runner, "node_modules"));
  for (const name of connectors) symlinkSync(join(ROOT, "packages", name), join(cwd, "node_modules", name));
  return { cwd, bin: join(runner, "bin/outfall.js") };
}

function installSink(project, writer) {
  const folder = join(project.cwd, "node_modules/acme");
  const metadata = { apiVersion: 1, plugins: [{ kind: "sink", name: "Acme", export: "acme" }] };
  const consoleEntry = pathToFileURL(join(ROOT, "packages/connector-console/dist/index.js"));
  mkdirSync(folder);
  writeFileSync(join(folder, "package.json"), JSON.stringify({ name: "acme", type: "module", outfall: metadata }));
  writeFileSync(
    join(folder, "index.js"),
    `import { consoleSink } from "${consoleEntry}";
     export const acme = { ...consoleSink, name: "Acme", createWriter: (_, context) => (${writer}) };`,
  );
}

test("the hint for a missing connector is right for every plugin of the workspace", async () => {
  const { plugins, broken } = discoverPlugins([ROOT]);
  expect([plugins.length >= 4, broken]).toEqual([true, []]);
  for (const { kind, name, packageName, entry, exportName } of plugins) {
    expect(firstPartyPackage(kind, name)).toBe(packageName);
    expect((await import(entry))[exportName]).toMatchObject({ kind, name });
  }
});

test("only the installed connectors are there, and a missing one names its package", async () => {
  const project = projectWith("connector-fake", "connector-console");
  const run = (sink) => outfall(["run", "-"], { ...project, input: jobOf(numberedRows(2), { plugin_name: sink }) });
  expect(printedRows((await run("Console")).stdout)).toHaveLength(2);
  expect(await run("cassandra")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Install the package @outfall/connector-cassandra."),
  });
});

test.each([
  [
    "works",
    "{ write: ({ rows }) => context.print(String(rows.length)), prepareCommit() {} }",
    { code: 0, stdout: "2" },
  ],
  ["leaves a timer running", "{ write: () => void setInterval(() => {}, 1000), prepareCommit() {} }", { code: 0 }],
  [
    "never answers",
    "{ write() {}, prepareCommit: () => new Promise(() => {}) }",
    { code: 1, stderr: expect.stringContaining("did not finish") },
  ],
  [
    "throws from a timer",
    '{ write: () => new Promise(() => setTimeout(() => { throw new Error("stray"); })) }',
    { code: 1, stderr: "error: stray\n" },
  ],
])("another author's sink that %s", async (_, writer, expected) => {
  const project = projectWith("connector-fake");
  installSink(project, writer);
  expect(
    await outfall(["run", "-"], { ...project, input: jobOf(numberedRows(2), { plugin_name: "Acme" }) }),
  ).toMatchObject(expected);
});

test("an installed listener hears of a job, and a broken one only draws a warning", async () => {
  const project = projectWith("connector-fake", "connector-console");
  const modules = { Loud: 'onEvent: (event) => console.error("heard", event.type)', Broken: "onEvent: (" };
  for (const [name, method] of Object.entries(modules)) {
    const folder = join(project.cwd, "node_modules", name);
    const metadata = { apiVersion: 1, plugins: [{ kind: "listener", name, export: "listener" }] };
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), JSON.stringify({ name, type: "module", outfall: metadata }));
    writeFileSync(
      join(folder, "index.js"),
      `export const listener = { kind: "listener", name: "${name}", ${method} };`,
    );
  }
  const { code, stderr } = await outfall(["run", "-"], {
    ...project,
    input: jobOf(numberedRows(2), { plugin_name: "Console" }),
  });
  expect([code, stderr]).toEqual([
    0,
    expect.stringMatching(/listener Broken is left out.*heard job-started.*heard job-ended/s),
  ]);
  expect((await outfall(["plugins"], project)).stdout).toMatch(/^listener +Loud/m);
});
