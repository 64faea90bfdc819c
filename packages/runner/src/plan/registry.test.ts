import { join } from "node:path";
import { expect, test } from "vitest";
import { folderWith, run } from "../plugins.fixture.ts";

function connector(packageName, code, apiVersion = 1) {
  const outfall = { apiVersion, plugins: [{ kind: "sink", name: "Acme", export: "acme" }] };
  return {
    [`node_modules/${packageName}/package.json`]: JSON.stringify({
      name: packageName,
      version: "1.2.3",
      type: "module",
      outfall,
    }),
    [`node_modules/${packageName}/index.js`]: code,
  };
}

const runIn = (files, sink) =>
  run(`source { Numbers {} }\nsink { ${sink} {} }`, { name: join(folderWith(files), "job.conf") });
const THROWS = 'throw new Error("boom")';

test.each([
  [
    "two packages claim its name",
    { ...connector("one", THROWS), ...connector("two", THROWS) },
    /claimed by one .* and two .* Uninstall/,
  ],
  [
    "it needs a newer API",
    connector("one", THROWS, 99),
    /one 1.2.3 is written for connector API version 99.* Upgrade outfall/,
  ],
  ["its package throws", connector("one", THROWS), /The package one is broken: it fails to load \(boom\)/],
  ["its export is no sink", connector("one", "export const acme = {}"), /export "acme" is not a sink/],
  [
    "its package.json is cut off",
    { "node_modules/one/package.json": '{"outfall":' },
    /No sink named "acme".* was skipped, because/,
  ],
])("a plugin is refused when %s, and a job without it still runs", async (_, files, message) => {
  expect((await runIn(files, "acme")).problems).toEqual([expect.stringMatching(message)]);
  expect(await runIn(files, "Collect")).toMatchObject({ problems: [], report: { status: "done" } });
});

test("a plugin in the wrong section is pointed to the right one", async () => {
  expect((await runIn({}, "Scale")).problems).toEqual([expect.stringMatching(/^2:8 error .* It is a transform/)]);
});
