import { describe, expect, test } from "vitest";
import { failureOf, readText, times } from "../harness.fixture.ts";

const PEOPLE = { id: "int", name: "string", city: "string" };
const CLEAN = [
  [1, "Ann", "Oslo"],
  [2, "Bo", "Rome"],
];
const HEADER = { csv_use_header_line: true };

test("quoted fields hold line breaks, quotes and delimiters, and only a quoted empty field is not null", async () => {
  const { rows, lines } = await readText('7,"two\nlines","say ""hi"", then go"\n1,,""\n"",5" nail,x', PEOPLE);
  expect(rows).toEqual([
    [7, "two\nlines", 'say "hi", then go'],
    [1, null, ""],
    [null, '5" nail', "x"],
  ]);
  expect(lines).toEqual([1, 3, 4]);
});

test("null_format names the unquoted text for null", async () => {
  expect((await readText('\\N,,"\\N"', PEOPLE, { null_format: "\\N" })).rows).toEqual([[null, "", "\\N"]]);
});

describe.each([
  ["a byte order mark", '\ufeff"id",name,city\n1,Ann,Oslo\n2,Bo,Rome\n'],
  ["mixed line breaks", "id,name,city\r\n1,Ann,Oslo\r2,Bo,Rome\n"],
  ["blank rows", "\nid,name,city\n\n1,Ann,Oslo\n,,\n  \n2,Bo,Rome\n,,\n\n"],
  ["a delimiter after each row", "id,name,city,\n1,Ann,Oslo,\n2,Bo,Rome,\n"],
  ["quotes around everything", '"id","name","city"\n"1","Ann","Oslo"\n"2","Bo","Rome"'],
])("a file with %s", (_, content) => {
  test.each([HEADER, {}])("gives the clean rows with a schema and %j", async (options) => {
    expect(await readText(content, PEOPLE, options)).toMatchObject({ rows: CLEAN, bad: [] });
  });

  test("gives them as text without a schema", async () => {
    const rows = CLEAN.map((row) => row.map(String));
    expect(await readText(content)).toMatchObject({ names: ["id", "name", "city"], rows, bad: [] });
  });
});

test.each([HEADER, { skip_header_row_number: 1 }])("a header is matched by name, with %j", async (options) => {
  expect((await readText("City, ID ,more,NAME\nOslo,1,x,Ann\nRome,2,y,Bo", PEOPLE, options)).rows).toEqual(CLEAN);
});

test("a row that is too wide does not make a title of the header", async () => {
  for (const content of ["a,b\nx,y,z\nv,w", "a\nx,y\nv"]) {
    expect(await readText(content)).toMatchObject({ lines: [3], bad: [{ number: 2 }] });
  }
});

test("a skipped line with other names leaves the columns in the schema's order", async () => {
  expect((await readText("a,b,c\n1,Ann,Oslo\n2,Bo,Rome", PEOPLE, { skip_header_row_number: 1 })).rows).toEqual(CLEAN);
});

describe.each([";", "\t", "|"])("a file with the delimiter %j", (delimiter) => {
  const content = "id#name#city\n1#Ann#Oslo,NO\n2#Bo#Rome".replaceAll("#", delimiter);
  const rows = [[1, "Ann", "Oslo,NO"], CLEAN[1]];

  test.each([content, content.replace(/[\w,]+/g, '"$&"'), `sep=${delimiter}\r\n${content}`])(
    "is read from %j",
    async (text) => {
      expect((await readText(text)).rows).toEqual(rows.map((row) => row.map(String)));
      for (const options of [{}, HEADER, { field_delimiter: delimiter }]) {
        expect(await readText(text, PEOPLE, options)).toMatchObject({ rows, bad: [] });
      }
    },
  );

  test("is read without a header, by the schema's width", async () => {
    expect((await readText(content, PEOPLE, { skip_header_row_number: 1 })).rows).toEqual(rows);
  });

  test("is not read with another delimiter than the job names", async () => {
    const { rows, bad } = await readText(content, PEOPLE, { skip_header_row_number: 1, field_delimiter: "," });
    const advice = `field_delimiter = ${JSON.stringify(delimiter)}`;
    expect([rows, bad.map(({ reason }) => reason.includes(advice))]).toEqual([[], [true, true]]);
  });
});

test.each([
  ["a;b,c\n1;2,3", ["a;b", "c"]],
  ["note\na;b\nc;d", ["note"]],
  ["id;price, net\n1;2\n3;4", ["id", "price, net"]],
])("the comma keeps %j as long as it gives even columns", async (content, names) => {
  expect((await readText(content)).names).toEqual(names);
});

test.each([
  [
    'id, name, city\n1, Ann Lee, "Oslo, NO"\n2, , " Rome" ',
    [
      [1, "Ann Lee", "Oslo, NO"],
      [2, null, " Rome"],
    ],
  ],
  [
    'id,name,city\n1, Ann, "Oslo, NO"\n2, "Bo" B,Rome',
    [
      [1, " Ann", "Oslo, NO"],
      [2, ' "Bo" B', "Rome"],
    ],
  ],
])("the spaces after the delimiters of %j are dropped where they cannot be data", async (content, rows) => {
  expect(await readText(content, PEOPLE)).toMatchObject({ rows, bad: [] });
});

test.each([
  ["Report", false],
  ["Report, April 2031", false],
  ["Report,,", true],
  ['The "final" report\n', true],
])("the title %j is skipped if the header is known, or if the title stands apart", async (title, standsApart) => {
  const content = `${title}\nid,name,city\n1,Ann,Oslo\n2,Bo,Rome`;
  const skip_header_row_number = title.split("\n").length;
  for (const options of [{}, HEADER, { ...HEADER, skip_header_row_number }]) {
    expect(await readText(content, PEOPLE, options)).toMatchObject({ rows: CLEAN, bad: [] });
  }
  expect(await failureOf(readText(content))).toContain(standsApart ? "no failure" : "skip_header_row_number = 1");
});

test.each(["@@", "||", "\u001e", "\\036", "|\n"])("records may end in %j", async (row_delimiter) => {
  const end = row_delimiter.replace("\\036", "\u001e");
  const people = times(9000, (id) => [id, `line one\nline ${id}`, "x"]);
  const content = `${[["id", "name", "city"], ...people].map((row) => row.join()).join(end)}`;
  for (const last of ["", "\n", end, `${end}\n`]) {
    const { rows, lines, bad } = await readText(content + last, PEOPLE, { row_delimiter });
    expect([rows, lines.at(-1), bad]).toEqual([people, 9001, []]);
  }
});

test.each([
  ["1,Ann,Oslo\n2,Bo,Rome", undefined, {}, /^csv_use_header_line: .* line 1/],
  ["id,name\n1,Ann", PEOPLE, HEADER, /lacks "city"/],
  ["id,name,town\n1,Ann,Oslo", PEOPLE, {}, /lacks "city"/],
  ["a;b|c\nx;y|z", undefined, {}, /field_delimiter = ";" or "\|"/],
  ["1,Ann,Oslo\nid,name,city\n2,Bo,Rome", PEOPLE, {}, /skip_header_row_number = 1/],
  ["name,\nAnn,Oslo\nBo,Rome", undefined, {}, /skip_header_row_number = 1/],
  ["Person,,Place,\nid,name,city,zip\n1,Ann,Oslo,7", undefined, {}, /skip_header_row_number = 1/],
  ["id,name,name\n1,a,b", undefined, {}, /"name" twice/],
  ["1", { d: "date" }, { date_format: "yyyy-mm-dd" }, /^date_format: .* not a valid pattern/],
  [Buffer.from("id\nJos\xe9", "latin1"), undefined, {}, /not utf-8 text.*"encoding"/],
])("%j is refused rather than guessed at (%#)", async (content, fields, options, message) => {
  expect(await failureOf(readText(content, fields, options))).toMatch(message);
});

test("a value that would need a guess is a bad record, which keeps the row's other values", async () => {
  const { rows, bad } = await readText('03/04/2031,1.5\n2031-04-03,"1,5"', { d: "date", n: "double" });
  expect(rows).toEqual([]);
  expect(bad).toMatchObject([
    {
      number: 1,
      column: "d",
      reason: expect.stringMatching(/"03\/04\/2031".*date_format/),
      values: { row: ["03/04/2031", 1.5] },
    },
    { number: 2, column: "n", reason: expect.stringContaining("decimal comma"), values: { row: [22_372, "1,5"] } },
  ]);
});

test("a date pattern is strict, and a number is a timestamp only with a unit", async () => {
  const options = { date_format: "d/M/yyyy", epoch_unit: "seconds" };
  const { rows, bad } = await readText("3/4/2031,1\n30/2/2031,1", { d: "date", at: "timestamp" }, options);
  expect([rows, bad.length]).toEqual([[[22_372, 1_000_000_000n]], 1]);
  expect((await readText("1", { at: "timestamp" })).bad[0].reason).toContain("epoch_unit");
});

test.each([
  ["too few fields", "9,x", /2 fields instead of 3/],
  ["too many fields", "9,x,y,z", /4 fields instead of 3/],
  ["an unclosed quote", '9,"x,y', /not closed/],
  ["text after a closing quote", '9,"x"y,z', /not doubled/],
])("a row with %s is a bad record with its line, and swallows no other", async (_, line, reason) => {
  for (const name of ["Bo", '"Bo"', '""', '12"']) {
    const far = times(8000, (id) => `${id},filler,filler\n`).join("");
    for (const between of ["", far]) {
      const { rows, bad } = await readText(`1,Ann,Oslo\n${line}\n3,c,d\n${between}2,x,${name}\n`, PEOPLE);
      expect(bad).toEqual([expect.objectContaining({ number: 2, text: line, reason: expect.stringMatching(reason) })]);
      expect(rows).toHaveLength(between ? 8003 : 3);
    }
  }
});

test("a record past the limit is refused, and an open quote gives up there", async () => {
  const limit = { max_record_length: 100 };
  for (const length of [101, 1_000_000]) {
    expect(await failureOf(readText(`1,a,b\n2,${"x".repeat(length)},c`, PEOPLE, limit))).toMatch(
      /^Line 2 .* "max_record_length"/,
    );
  }
  const { rows, bad } = await readText(`1,"a,b\n${"2,c,d\n".repeat(50_000)}`, PEOPLE, limit);
  expect([rows.length, bad.length]).toEqual([50_000, 1]);
});

test("the rows that were searched for the end of a quote still come in small batches", async () => {
  const { events, rows } = await readText(`1,"a,b\n${"2,c,d\n".repeat(200_000)}`, PEOPLE);
  expect([rows.length, events.every(({ batch }) => batch.rows.length < 25_000)]).toEqual([200_000, true]);
});

test("a line break that lies across two chunks counts once", async () => {
  const { lines } = await readText(`${"x".repeat(65_535)}\r\ny\r\n`, { v: "string" });
  expect(lines).toEqual([1, 2]);
});

test("text without a schema gives whole lines, and without quote_char its quotes are text", async () => {
  const text = { file_format_type: "text" };
  expect(await readText('"a",b\n\nc', undefined, text)).toMatchObject({
    names: ["content"],
    rows: [['"a",b'], [""], ["c"]],
  });
  expect((await readText('1\u0001"a"\u0001"b', PEOPLE, { ...text, quote_char: "" })).rows).toEqual([[1, '"a"', '"b']]);
});

test.each([
  ["cqlsh", String.raw`1,\"a\\\\b\\nc\\x01,"['x,\"y', '\\\\n']"`, ['"a\\b\nc\u0001', `['x,"y', '\\n']`]],
  ["dsbulk", `${String.raw`1,a\nb\,"say \"hi\",`}\nand \\\\"`, ["a\\nb\\", 'say "hi",\nand \\']],
  ["dsbulk", '1,"",', ["", null]],
])("the escapes of %s are undone in %s", async (written_by, line, expected) => {
  const { rows, bad } = await readText(`id,a,b\n${line}\n2,x,y\n`, undefined, { written_by });
  expect([rows, bad]).toEqual([
    [
      ["1", ...expected],
      ["2", "x", "y"],
    ],
    [],
  ]);
});

test("a quote that is escaped with a backslash points to written_by", async () => {
  const { bad } = await readText(String.raw`1,"[\"a\"]",x`, PEOPLE);
  expect(bad).toMatchObject([{ reason: expect.stringContaining('set "written_by"') }]);
  const doubled = await readText('a,b\nx,"y""z"', undefined, { written_by: "cqlsh" });
  expect(doubled.bad).toMatchObject([{ reason: expect.stringContaining("lacks the backslash") }]);
});

test.each([
  ["2031-04-05 14:00:00", {}],
  ["2031-04-05 06:00:00Z", {}],
  ["05/04/2031 14:00", { datetime_format: "dd/MM/yyyy HH:mm" }],
  ["05/04/2031 07:00+01:00", { datetime_format: "dd/MM/yyyy HH:mmXXX" }],
])("timezone applies to %s only if it has no offset", async (text, options) => {
  const { rows } = await readText(text, { at: "timestamp" }, { timezone: "Asia/Shanghai", ...options });
  expect(rows).toEqual([[BigInt(Date.UTC(2031, 3, 5, 6)) * 1_000_000n]]);
});
