// Installs and runs the first example of each guide for plugin authors.
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { expect, onTestFinished, test } from "vitest";
import { userWith } from "./commands/user.fixture.ts";
import { installExample } from "./guides.fixture.ts";
import { jobOf, jsonLinesOf } from "./outfall.fixture.ts";

async function serve(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

test("the source reads pages, and the sink finds the row that its server refuses", async () => {
  const user = userWith();
  for (const [kind, name] of [
    ["source", "acmeSource"],
    ["sink", "acmeSink"],
  ])
    installExample(user.cwd, `write-a-${kind}.md`, {
      apiVersion: 2,
      plugins: [{ kind, name: "Acme", export: name }],
    });
  const stored = [];
  const url = await serve(async (request, response) => {
    if (request.method === "GET") {
      const page = request.url.endsWith("=b")
        ? { items: [{ id: 3, name: "c" }] }
        : { items: [{ id: 1, name: "a" }, { id: 2 }], next: "b" };
      return response.end(JSON.stringify(page));
    }
    const rows = await json(request);
    if (rows.some(({ name }) => name === null)) response.statusCode = 422;
    else stored.push(...rows.map(({ id }) => id));
    response.end();
  });
  const input = jobOf({ plugin_name: "Acme", url }, { plugin_name: "Acme", url }, { "dead_letter.path": "bad.jsonl" });
  await user.run(["run", "-"], { input });
  expect(stored).toEqual([1, 3]);
  expect(jsonLinesOf(join(user.cwd, "bad.jsonl"))).toMatchObject([{ row: { id: 2 } }]);
});

test("the format is chosen by its ending, and works compressed and at a URL", async () => {
  const user = userWith({ "a.csv": "id,name\n1,\n2,a:b\n" });
  installExample(user.cwd, "add-a-format.md");
  await user.succeed(["copy", "a.csv", "a.ltsv.gz"]);
  const bytes = readFileSync(join(user.cwd, "a.ltsv.gz"));
  expect(String(gunzipSync(bytes))).toBe("id:1\nid:2\tname:a:b\n");
  const url = await serve((_, response) => response.end(bytes));
  for (const source of ["a.ltsv.gz", `${url}/a.ltsv.gz`])
    expect((await user.succeed(["copy", source, "-"])).stdout).toBe(user.read("a.csv"));
});

test.each([
  [["b.ltsv", "-"], /Row 2 of "b.ltsv" is rejected: a field has no name/],
  [["b.ltsv", "-", "--from", "format=ltsw"], /No format named "ltsw".*ltsv/s],
  [["b.ltsv", "-", "--from", "format_options.a=1"], /has no options of its own/],
  [["b.ltsv", "c.ltsv", "--to", "compress_codec=snappy"], /cannot be compressed with snappy/],
])("copy %j says what is wrong", async (args, message) => {
  const user = userWith({ "b.ltsv": "id:1\n2\n" });
  installExample(user.cwd, "add-a-format.md");
  expect((await user.run(["copy", ...args])).stderr).toMatch(message);
});
