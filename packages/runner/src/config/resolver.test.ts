import { join } from "node:path";
import fc from "fast-check";
import { expect, describe as group, test } from "vitest";
import { InvalidJobError, Problems } from "../model/problem.ts";
import { describe, folderWith } from "../plugins.fixture.ts";
import { toPlain } from "./config.ts";
import { parseJob } from "./job-file.ts";
import { resolveConfig } from "./resolver.ts";
import { Variables } from "./variables.ts";

function read(input, variables = {}, environment = {}) {
  const problems = new Problems(true);
  const syntax = parseJob(input.path ?? { text: input }, problems);
  const config = resolveConfig(syntax, new Variables(variables, environment), problems);
  problems.conclude();
  return toPlain(config);
}

function problemsIn(...args) {
  try {
    read(...args);
    return "";
  } catch (error) {
    if (!(error instanceof InvalidJobError)) throw error;
    return error.problems.map(describe).join("\n");
  }
}

group("syntax", () => {
  test.each([
    ["# c\na = 1 // c\nb : true, c { d = null },", { a: 1, b: true, c: { d: null } }],
    ["a\n{\n}\nb =\n  [1\n2\n,3,]", { a: {}, b: [1, 2, 3] }],
    ["a { } b { }", { a: {}, b: {} }],
    ['row.num = 1, "x y" = 2, p q = 3', { "row.num": 1, "x y": 2, "p q": 3 }],
    ["a = two  words /path/x.csv  # c", { a: "two  words /path/x.csv" }],
    ['a = "q\\"\\n\\u00e9 # // \\\\"', { a: 'q"\né # // \\' }],
    ['a = """x\\n\n"y""""', { a: 'x\\n\n"y"' }],
    [
      "a = 9223372036854775807, b = 0.10, c = 007, d = 1e+3, e = -1.5, f = 1.2.3",
      { a: "9223372036854775807", b: "0.10", c: "007", d: "1e+3", e: -1.5, f: "1.2.3" },
    ],
    ["a { x = 1, y = 1 }, a { y = 2 }", { a: { x: 1, y: 2 } }],
    ["a { x = 1 }, a = 5, a { y = 2 }", { a: { y: 2 } }],
    ["a = [1] [2], b = { x = 1 } { y = 2 }", { a: [1, 2], b: { x: 1, y: 2 } }],
    ["a = [1], a += 2, a += 3, b += 1", { a: [1, 2, 3], b: [1] }],
    ["include = 1, includes = 2", { include: 1, includes: 2 }],
  ])("%j", (text, expected) => {
    expect(read(text)).toEqual(expected);
  });

  test("keys keep their order, and none is special", () => {
    expect(Object.keys(read('b = 1, "10" = 1, "2" = 1, __proto__ { x = 1 }'))).toEqual(["b", "10", "2", "__proto__"]);
  });

  test("CRLF and a byte order mark change nothing", () => {
    const text = 'a = x\n# c\nb = """1\n2"""\n';
    expect(read(`\ufeff${text.replaceAll("\n", "\r\n")}`)).toEqual(read(text));
  });

  test("any JSON reads as itself", () => {
    const property = fc.property(
      fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 4 })),
      fc.nat(2),
      (value, indent) => {
        const text = JSON.stringify(value, null, indent);
        fc.pre(!text.includes("${"));
        expect(JSON.stringify(read(text))).toBe(JSON.stringify(value));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 300 });
  });

  test("any text is either read or refused with a problem", () => {
    const piece = fc.constantFrom(
      ...'a b = : { } [ ] , " """ ${a} ${?b} ${a.b} ${ += 1 # \\ include'.split(" "),
      " ",
      "\n",
    );
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 14 }), (pieces) =>
        /^(\d+:\d+ error |$)/.test(problemsIn(pieces.join(""))),
      ),
      { seed: 1, numRuns: 3000 },
    );
  });

  test.each([
    ["a {\n  b = 1", "1:3 error This bracket is never closed"],
    ["a = [1 }", "1:5 error This bracket is never closed"],
    ["a = 1\n}", "2:1 error This is outside every block"],
    ['a = "x\nb = 1', "1:5 error This string is not closed"],
    ['a = """x', "1:5 error This string is never closed"],
    ['a = "C:\\data"', "1:8 error This backslash"],
    ["host = localhost:9042", "1:17 error This character is not allowed"],
    ["a = [1,,2]", "1:8 error A value is missing"],
    ["a = [1] x", "1:5 error Text, lists and blocks cannot be joined"],
    ['include url("x")', "1:1 error Only files"],
  ])("%j is refused", (text, start) => {
    expect(problemsIn(text).slice(0, start.length)).toBe(start);
  });

  test.each([
    ["p*=q^[r", 13],
    ["zq,xj", 17],
    ['"zq\\xj"', 15],
    ["zq${xj", 14],
  ])("the error for password = %s points into it, suggests quotes and shows none of it", (password, column) => {
    const problem = problemsIn(`password = ${password}`);
    expect(problem).toMatch(new RegExp(`^1:${column} error .* quotes`));
    expect(problem).not.toMatch(/[*^]|zq|xj/);
  });

  test("a file that is not UTF-8 is refused rather than misread", () => {
    expect(problemsIn(Buffer.from("a = caf\xe9", "latin1"))).toContain("not UTF-8");
    expect(problemsIn(Buffer.from("\ufeffa = 1", "utf16le"))).toContain("not UTF-8");
  });
});

group("substitutions", () => {
  test.each([
    ["a = ${b}, b = [1]", { a: [1], b: [1] }],
    ["a { x = 1, y = ${a.x}0 }", { a: { x: 1, y: "10" } }],
    ["e { job.name = j }, a = ${e.job.name}", { e: { "job.name": "j" }, a: "j" }],
    ["a = x, a = ${a}y, a = ${a}z", { a: "xyz" }],
    ["d { x = 1, y = 1 }, a = ${d} { y = 2 }", { d: { x: 1, y: 1 }, a: { x: 1, y: 2 } }],
    ["a = 1, a = ${?none}, b = ${?none}, c = [${?none}], d = x${?none}", { a: 1, c: [], d: "x" }],
    ['a = "${none}", b = "${none:d:1}", c = "<${none:}>", d = ${none:5}', { a: "${none}", b: "d:1", c: "<>", d: "5" }],
    ['a = "${constructor}"', { a: "${constructor}" }],
  ])("%j", (text, expected) => {
    expect(read(text)).toEqual(expected);
  });

  test.each(["2031-04-05 06:07:08", "a=b$c,(d", '$& "${v}" \\ # {', "[not a list", ""])(
    "the value %j arrives whole",
    (v) => {
      expect(read('a = ${v}, b = "<${v:no}>"', { v })).toEqual({ a: v, b: `<${v}>` });
    },
  );

  test("a variable between quoted parts makes one string", () => {
    const text = `cql = "select * from t where day = '"\${day}"'"`;
    expect(read(text, { day: "2031-04-05" })).toEqual({ cql: "select * from t where day = '2031-04-05'" });
  });

  test("a variable is a list only where it stands alone", () => {
    const v = '[a, "b,${v}"]';
    expect(read('a = ${v}, b = "${v}", c = x${v}, d = ${v} [c]', { v })).toEqual({
      a: ["a", "b,${v}"],
      b: v,
      c: `x${v}`,
      d: ["a", "b,${v}", "c"],
    });
  });

  test("a given variable comes before the environment, also for a key of the same name", () => {
    expect(read('v = ${v}, w = "${w}"', { v: "given" }, { v: "env", w: "env" })).toEqual({ v: "given", w: "env" });
  });

  test("table placeholders are never variables", () => {
    expect(read('a = "${table_name:t}", b = ${table_name}_x', {}, { table_name: "no" })).toEqual({
      a: "${table_name:t}",
      b: "${table_name}_x",
    });
  });

  test("every missing value is reported", () => {
    expect(problemsIn("a = ${hots}\nb = ${other}", { host: "h" }).split("\n")).toEqual([
      "1:5 error ${hots} has no value. Did you mean ${host}?",
      expect.stringMatching(/^2:5 error .* -i other=VALUE/),
    ]);
  });

  const doubling = (first, next) =>
    [`v0 = ${first}`, ...Array.from({ length: 50 }, (_, i) => `v${i + 1} = ${next(`\${v${i}}`)}`)].join("\n");
  test.each([
    ["a cycle", "a = ${b}, b = ${a}", "depends on itself"],
    ["a block inside itself", "a { b = ${a} }", "contains itself"],
    ["deep nesting", `a = ${"[".repeat(100_000)}`, "nest deeper than 64"],
    ["a long chain", Array.from({ length: 5000 }, (_, i) => `v${i} = \${v${i + 1}}`).join("\n"), "More than 64"],
    ["doubling text", doubling("xx", (v) => v + v), "grows too large"],
    ["doubling lists", doubling("[1]", (v) => `${v} ${v}`), "grows too large"],
    ["doubling trees", doubling("1", (v) => `[${v}, ${v}]`), "grows too large"],
    ["doubling blocks", doubling("{ a = 1 }", (v) => `${v} ${v}`), "grows too large"],
    ["an oversized file", `# ${"x".repeat(5_000_000)}`, "larger than 4 MiB"],
  ])("%s is refused", (_, text, message) => {
    expect(problemsIn(text)).toContain(message);
  });
});

group("includes", () => {
  const job = (files) => ({ path: join(folderWith(files), "job.conf") });

  test("start from the including file, and merge where they stand", () => {
    const files = {
      "job.conf": 'top = t\nblock { a = 0, include required(file("sub/one.conf"))\n b = 2 }',
      "sub/one.conf": 'a = 1, b = 1, c = ${a}${top}\ninclude "two"',
      "sub/two.json": '{ "d": true }',
    };
    expect(read(job(files)).block).toEqual({ a: 1, b: 2, c: "1t", d: true });
  });

  test.each([
    [{ "job.conf": 'include "a.conf"', "a.conf": 'include "job.conf"' }, "includes itself"],
    [{ "job.conf": 'include "none.conf"' }, "does not exist"],
    [{ "job.conf": 'include "a.conf"\n'.repeat(101), "a.conf": "" }, "more than 100 includes"],
    [{ "job.conf/file": "" }, "cannot be read"],
    [{}, "no such file"],
  ])("problem %#: $1", (files, message) => {
    expect(problemsIn(job(files))).toContain(message);
  });
});
