import { expect, test } from "vitest";
import { z } from "zod";
import { defineOptions, secret } from "./define.ts";
import { parseOptions } from "./parse.ts";

const schema = defineOptions(
  {
    url: z.string().describe("Where to go."),
    "log.print.data": z.boolean().default(true),
    size: z.int().min(1).default(10),
    mode: z.enum(["FAST", "SAFE"]).default("SAFE"),
    ids: z.array(z.int()).optional(),
    user: z.string().optional(),
    password: secret().optional(),
    query: z.string().optional(),
    table: z.string().optional(),
    parts: z.array(defineOptions({ "row.num": z.int() })).optional(),
  },
  { bundled: [["user", "password"]], exclusive: [["query", "table"]] },
);
const parse = (options) => parseOptions(schema, { url: "u", table: "t", ...options });

test.each([
  [{ size: "50" }, { size: 50 }],
  [{ size: null }, { size: 10 }],
  [{ "log.print.data": "FALSE" }, { "log.print.data": false }],
  [{ log: { print: { data: false } } }, { "log.print.data": false }],
  [{ "log.print": { data: "off" } }, { "log.print.data": false }],
  [{ mode: "fast" }, { mode: "FAST" }],
  [{ ids: "1, 2" }, { ids: [1, 2] }],
  [{ ids: '[1, "2"]' }, { ids: [1, 2] }],
  [{ ids: 1 }, { ids: [1] }],
  [{ url: 80 }, { url: "80" }],
  [{ parts: [{ row: { num: "3" } }] }, { parts: [{ "row.num": 3 }] }],
  [{ user: "", password: "" }, { user: "" }],
])("%j is read as %j", (written, expected) => {
  expect(parse(written)).toMatchObject({ options: expected, errors: [], warnings: [] });
});

test("all problems are found at once, each with a path and a suggestion", () => {
  const { options, errors } = parseOptions(schema, { size: 0, mode: "fsat", ids: [1, "x"], user: "me", parts: [{}] });
  expect(options).toBeUndefined();
  expect(errors.map(({ path, message, suggestion }) => `${path.join("/")}: ${message} ${suggestion}`)).toEqual([
    'parts/0/row.num: Option "parts[0].row.num" is required. Add it.',
    'url: Option "url" is required. Add it. Where to go.',
    'user: Options "user" and "password" go together. Set "password" too, or remove "user".',
    ': Option "query" or "table" is required. Add one of them.',
    'size: Option "size" is too small. Use 1 or more.',
    'mode: Option "mode" cannot be "fsat". Did you mean "FAST"?',
    'ids/1: Option "ids[1]" must be a number. Write digits only, such as 100.',
  ]);
});

test("an unknown option is a warning that names the closest one", () => {
  const { options, warnings } = parse({
    sise: 1,
    log: { prnt: { data: 1 } },
    constructor: 1,
    parts: [{ "row.num": 1, x: 1 }],
  });
  expect(options.size).toBe(10);
  expect(warnings.map(({ path, suggestion }) => [path, suggestion])).toEqual([
    [["sise"], 'Did you mean "size"?'],
    [["log.prnt"], "Remove it: it has no effect."],
    [["constructor"], "Remove it: it has no effect."],
    [["parts", 0, "x"], "Remove it: it has no effect."],
  ]);
});

test("secrets are collected, and no problem shows one", () => {
  expect(parse({ user: "me", password: "hunter2" }).secrets).toEqual(["hunter2"]);
  const { errors } = parse({ user: "me", password: ["hunter2"], pasword: "hunter2" });
  expect(errors).toHaveLength(1);
  expect(JSON.stringify(errors)).not.toContain("hunter2");
});
