import { OptionsError } from "@outfall/connector-api";
import { describe, expect, test } from "vitest";
import { checkJob } from "../index.ts";
import { ANY_ROW, collector, numbers, run } from "../plugins.fixture.ts";

const received = ({ writers }) => writers.map(({ to, rows }) => `${to}:${rows}`).sort();

describe("wiring", () => {
  test.each([
    [
      "a chain without names",
      "source { numbers {} } transform { Scale { by = 2 }, SCALE { by = 5 } } sink { Collect {} }",
      [":10"],
    ],
    [
      "fan-out",
      `source { Numbers { plugin_output = n } } transform { Scale { by = 2, plugin_output = x } }
       sink { Collect { to = a, plugin_input = n }, Collect { to = b, plugin_input = x }, Collect { to = c } }`,
      ["a:1", "b:2", "c:2"],
    ],
    [
      "fan-in with the older names",
      `source { Numbers { result_table_name = a }, Numbers { result_table_name = b, splits = [[[2]]] } }
       sink { Collect { source_table_name = [a, b] } }`,
      [":1", ":2"],
    ],
    [
      "a diamond whose transforms are out of order",
      `source { Numbers { plugin_output = n } }
       transform { Scale { by = 3, plugin_input = x, plugin_output = y }, Scale { by = 2, plugin_input = n, plugin_output = x } }
       sink { Collect { plugin_input = "x, y" } }`,
      [":6,2"],
    ],
    [
      "a transform that passes on its input's name",
      "source { Numbers { plugin_output = n } } transform { Scale { by = 2, plugin_input = n, plugin_output = n } } sink { Collect { plugin_input = n } }",
      [":2"],
    ],
  ])("%s", async (_, job, expected) => {
    const outcome = await run(job);
    expect([outcome.problems, received(outcome)]).toEqual([[], expected]);
  });

  test("an input that matches nothing is an error, even with one source and one sink", async () => {
    const outcome = await run("source { Numbers {} }\nsink { Collect { plugin_input = nope } }");
    expect(outcome.problems).toEqual([expect.stringMatching(/^2:18 error No plugin_output is named "nope"/)]);
    expect(outcome.writers).toEqual([]);
  });

  test("a source that no sink reads draws a warning and does not run", async () => {
    const { problems, report } = await run(
      "source { Numbers { plugin_output = a }, Numbers {} } sink { Collect { plugin_input = a } }",
    );
    expect([problems, report.read]).toEqual([[expect.stringContaining("will not run")], 1]);
  });

  test.each([
    ["source { Numbers {}, Numbers {} } sink { Collect {} }", "does not say which it reads"],
    [
      "source { Numbers { plugin_output = fake } } sink { Collect { plugin_input = fak }, Collect {} }",
      'Did you mean "fake"?',
    ],
    [
      "source { Numbers { plugin_output = a }, Numbers { plugin_output = a } } sink { Collect { plugin_input = a } }",
      "Two streams",
    ],
    [
      `source { Numbers {} } sink { Collect {} }
       transform { Scale { by = 1, plugin_input = b, plugin_output = a }, Scale { by = 1, plugin_input = a, plugin_output = b } }`,
      "reads its own output",
    ],
  ])("%s is refused", async (job, message) => {
    const { problems, writers } = await run(job);
    expect(problems.filter((problem) => problem.includes(" error "))).toEqual([expect.stringContaining(message)]);
    expect(writers).toEqual([]);
  });
});

describe("parallelism", () => {
  const splits = "splits = [[[1], [2]], [[3]], [[4]]]";

  test.each([
    ["parallelism = 2", "", ["0:1,2,4", "1:3"]],
    ["execution.parallelism = 2", "", ["0:1,2,4", "1:3"]],
    ["parallelism = 2", ", parallelism = 9", ["0:1,2", "1:3", "2:4"]],
  ])("env { %s }%s deals the splits in turn", async (env, own, expected) => {
    const { writers } = await run(`env { ${env} } source { Numbers { ${splits}${own} } } sink { Collect {} }`);
    expect(writers.map(({ index, rows }) => `${index}:${rows}`).sort()).toEqual(expected);
  });

  test("replicas have their own indexes and share the batches", async () => {
    const { writers } = await run(
      `env { parallelism = 2 } source { Numbers { ${splits} } } sink { Collect { multi_table_sink_replica = 2 } }`,
    );
    expect(writers.map(({ index, rows }) => `${index}:${rows}`).sort()).toEqual(["0:1,4", "1:2", "2:3", "3:"]);
  });

  test("with a primary key, all rows of a key reach one replica", async () => {
    const keys = JSON.stringify(Array.from({ length: 30 }, (_, n) => n));
    const source = `Numbers { splits = [[${keys}, ${keys}]], tables = [{ fields { n = int }, primaryKey { columnNames = [n] } }] }`;
    const { writers } = await run(`source { ${source} } sink { Collect { multi_table_sink_replica = 3 } }`);
    expect(writers.flatMap(({ rows }) => [...new Set(rows)])).toHaveLength(30);
    expect(writers.flatMap(({ rows }) => rows)).toHaveLength(60);
    expect(writers.every(({ rows }) => rows.length > 0)).toBe(true);
  });
});

describe("table placeholders", () => {
  const keyed = `{ table = "d.s.t", fields { a = int, b = int }, primaryKey { columnNames = [a, b] },
    constraintKeys = [{ constraintType = UNIQUE_KEY, constraintColumns = [{ columnName = b }] }] }`;
  const job = (tables, sink) =>
    run(`source { Numbers { plugin_output = out, tables = [${tables}] } } sink { Collect { ${sink} } }`);

  test("are filled once for each table", async () => {
    const to = 'to = "${database_name:none} ${schema_name:} ${table_name} ${table_full_name}"';
    const { writers } = await job(`${keyed}, { table = u, fields {} }, { fields {} }`, to);
    expect(writers.map((writer) => writer.to)).toEqual(["d s t d.s.t", "none  u u", "none  out out"]);
  });

  test("for several columns expand in a list, and are joined in text", async () => {
    const { writers } = await job(
      keyed,
      'to = "${schema_full_name}/${primary_key}", list = [x, "${field_names}", ${unique_key}]',
    );
    expect(writers).toMatchObject([{ to: "d.s/a,b", list: ["x", "a", "b", "b"] }]);
  });

  test("without a value make the job invalid", async () => {
    expect((await job("{ table = u, fields {} }", 'size = "${primary_key}"')).problems).toEqual([
      expect.stringContaining("The table u has no value for ${primary_key}"),
    ]);
  });
});

describe("problems", () => {
  test("are all reported at once, in file order, before any writer opens", async () => {
    const { problems, writers } = await run(
      [
        "env { parallelism = 0, spark.master = local, flink { a = 1 } }",
        "source { Numbers { splits = [[[x]]], tables = [{ fields { n = itn } }] } }",
        "transform { Scale {}, Scael {} }",
        "sink { Collect { size = big, plugin_inptu = a, to = ${none}, list = [${table_name}] } }",
      ].join("\n"),
    );
    expect(problems).toEqual([
      '1:7 error Option "parallelism" is too small. Use 1 or more.',
      expect.stringMatching(/^2:32 error Option "splits\[0\]\[0\]\[0\]" must be a number/),
      '2:59 error Unknown type "itn". Did you mean "int"?',
      '3:13 error Option "by" is required. Add it.',
      '3:23 error No transform named "Scael" is installed. Did you mean "Scale"?',
      expect.stringMatching(/^4:18 error Option "size" must be a number/),
      '4:30 error Unknown option "plugin_inptu". Did you mean "plugin_input"?',
      expect.stringMatching(/^4:53 error \$\{none\} has no value/),
    ]);
    expect(writers).toEqual([]);
  });

  test("an unknown option stops the job only under strict", async () => {
    const job = "source { Numbers {} } sink { Collect { sised = 1 } }";
    expect(await run(job)).toMatchObject({
      report: { status: "done" },
      problems: ['1:40 warning Unknown option "sised". Did you mean "size"?'],
    });
    expect(await run(job, { strict: true })).toMatchObject({
      writers: [],
      problems: [expect.stringContaining("1:40 error")],
    });
  });

  test.each([
    ['dead_letter.path = "."', 'error "." is not a file'],
    ["dead_letter.max_rows = 5", "error No file is set for rejected rows"],
    ["read_limit { rows_per_second = -5 }", 'error Option "read_limit.rows_per_second" is too small'],
  ])("env { %s } is not passed over in silence", async (env, text) => {
    expect((await run(`env { ${env} } source { Numbers {} } sink { Collect {} }`)).problems).toEqual([
      expect.stringContaining(text),
    ]);
  });

  test("a sink's own problems get their place in the file, and lose its secrets", async () => {
    const plan = ({ password }) =>
      Promise.reject(new OptionsError({ path: ["to"], message: `No ${password}.`, suggestion: "Fix." }));
    const { problems } = await run("source { Numbers {} }\nsink { Collect { password = hunter2\n  to = x } }", {
      sink: collector({ plan }),
    });
    expect(problems).toEqual(["3:3 error No ******. Fix."]);
  });

  test("an unreachable target fails the job, and hides no problem of the file", async () => {
    const sink = collector({ plan: () => Promise.reject(new Error("down")) });
    expect((await run("source { Numbers {} } sink { Collect {} }", { sink })).report).toMatchObject({
      status: "failed",
      error: "Collect sink (line 1): down",
    });
    expect((await run("env { parallelism = x } source { Numbers {} } sink { Collect {} }", { sink })).problems).toEqual(
      [
        expect.stringContaining("must be a number"),
        expect.stringContaining("down This part of the job could not be checked"),
      ],
    );
  });

  test("a sink that needs a primary key refuses a table without one", async () => {
    const sink = collector({ contract: { ...ANY_ROW, primaryKey: "required" } });
    expect((await run("source { Numbers {} } sink { Collect {} }", { sink })).problems).toEqual([
      expect.stringContaining("needs a primary key"),
    ]);
  });

  test("checkJob plans each target and opens no writer", async () => {
    const planned = [];
    const sink = collector({ plan: ({ to }) => void planned.push(to) });
    expect(
      await checkJob(
        { text: "source { Numbers {} } sink { Collect { to = a } }" },
        { plugins: [numbers, sink.plugin] },
      ),
    ).toEqual([]);
    expect([planned, sink.writers]).toEqual([["a"], []]);
  });
});
