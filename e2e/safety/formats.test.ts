import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { printedRows } from "../outfall.fixture.ts";
import { CONSOLE, file, project } from "./project.fixture.ts";

const utf16 = (text) => Buffer.from(text, "utf16le");
const TEXT = "id,name\r\n1,Zoë 😀\r\n";

test.each([
  ["big-endian", utf16(`\ufeff${TEXT}`).swap16()],
  ["big-endian without a byte order mark", utf16(TEXT).swap16()],
  ["little-endian", utf16(`\ufeff${TEXT}`)],
])("encoding = UTF-16 reads a file that is %s", async (_, content) => {
  const { stdout } = await project({ "a.csv": content }).run({
    source: file("a.csv", "csv", { encoding: "UTF-16" }),
    sink: CONSOLE,
  });
  expect(printedRows(stdout)).toEqual(["1, Zoë 😀"]);
});

test.each([
  ["UTF-16LE", utf16(`\ufeff${TEXT}`).swap16(), "is not in the byte order of UTF-16LE"],
  ["UTF-16", utf16(TEXT).subarray(0, -1), "is not utf-16 text"],
])("a file that is not %s is refused", async (encoding, content, message) => {
  const { code, stderr } = await project({ "a.csv": content }).run({
    source: file("a.csv", "csv", { encoding }),
    sink: CONSOLE,
  });
  expect([code > 0, stderr]).toEqual([true, expect.stringContaining(message)]);
});

test("windows-1252 holds the euro sign and curly quotes, in both directions", async () => {
  const user = project({ "a.csv": "price\n“5 €”\n" });
  const encoding = "windows-1252";
  await user.run({ source: file("a.csv"), sink: file("out", "csv", { encoding, enable_header_write: true }) });
  const [name] = user.list("out").filter((other) => other.endsWith(".csv"));
  expect(readFileSync(user.path(`out/${name}`)).toString("hex", 6)).toBe("93352080940a");
  expect(printedRows((await user.run({ source: file("out", "csv", { encoding }), sink: CONSOLE })).stdout)).toEqual([
    "“5 €”",
  ]);
});

test.each([
  ["as its header", ",".repeat(16_000_000)],
  ["below its header", `a,b\n${",".repeat(16_000_000)}`],
  ["with quotes", `a,b\n${'"",'.repeat(5_000_000)}`],
])("a line with millions of fields %s is refused with a small heap", async (_, content) => {
  const options = { env: { NODE_OPTIONS: "--max-old-space-size=128" } };
  const outcome = await project({ "a.csv": content }).launch({ source: file("a.csv"), sink: CONSOLE }, ["run"], options)
    .ended;
  expect(outcome).toMatchObject({ code: 1, stderr: expect.stringContaining("has more than 65536 fields") });
});

test("enable_manifest = false leaves only data files", async () => {
  const user = project({ "a.csv": "id\n1\n" });
  await user.run({ source: file("a.csv"), sink: file("out", "json", { enable_manifest: false }) });
  expect(user.list("out")).toEqual([expect.stringMatching(/^T_.*\.json$/)]);
});
