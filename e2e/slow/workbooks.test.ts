// Workbooks that openpyxl writes, and reads.
import { createKeyspace } from "@outfall/test-cassandra";
import { afterAll, beforeEach, expect, test } from "vitest";
import { loginOf, rowsOf, urlOf, userWith } from "../commands/user.fixture.ts";
import { python } from "./data-tools.fixture.ts";

const db = await createKeyspace();
afterAll(() => db.drop());
await db.run("CREATE TABLE t (id int PRIMARY KEY, took duration, day date)");
beforeEach(() => db.run("DELETE FROM t WHERE id IN (1, 2)"));
const load = ["copy", "a.xlsx", urlOf(db, "t")];

function withWorkbook(sheets, change = "") {
  const user = userWith({}, loginOf(db));
  python(
    user,
    `
    import openpyxl
    from datetime import timedelta
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in ${sheets}.items():
        sheet = book.create_sheet(name)
        for row in rows: sheet.append(row)
    ${change}
    book.save("a.xlsx")`,
  );
  return user;
}

test("of several sheets with data, none is chosen unless only it fits the target", async () => {
  const months = withWorkbook('{"May 1": [["id", "day"], [1, None]], "June": [["id", "day"], [2, None]]}');
  const refusal = { code: 2, stderr: expect.stringMatching(/May 1, June.*--from sheet_name='May 1'/s) };
  expect(await months.run(load)).toMatchObject(refusal);
  expect(await months.run(["count", "a.xlsx"])).toMatchObject(refusal);
  const typo = withWorkbook('{"May 1": [["id", "day"], [1, None]], "June": [["id", "dya"], [2, None]]}');
  expect(await typo.run(load)).toMatchObject(refusal);
  const overflow = withWorkbook('{"May 1": [["id", "day"], [1, None]], "June": [[2, "2031-06-01"]]}');
  expect(await overflow.run(load)).toMatchObject(refusal);

  await withWorkbook('{"Notes": [["id", "note"], [1, "x"]], "Data": [["id", "day"], [2, None]]}').succeed(load);
  expect(await rowsOf(db, "t")).toEqual([{ id: 2 }]);
});

test("a cell that is merged over several rows gives its value to each", async () => {
  const rows = '[["id", "region"], [1, "North"], [2], [3], [4], [5, "South"]]';
  const user = withWorkbook(`{"Data": ${rows}}`, 'sheet.merge_cells("B2:B4")');
  const { stdout } = await user.succeed(["copy", "a.xlsx", "-"]);
  expect(stdout).toBe("id,region\n1,North\n2,North\n3,North\n4,\n5,South\n");
});

test("a duration goes into Cassandra's duration", async () => {
  await withWorkbook('{"A": [["id", "took"], [1, timedelta(hours=30)], [2, timedelta(seconds=90)]]}').succeed(load);
  expect(await rowsOf(db, "t")).toEqual([
    { id: 1, took: "30h" },
    { id: 2, took: "1m30s" },
  ]);
});

test("a date that is formatted as a number gets advice that works", async () => {
  const user = withWorkbook('{"A": [["id", "day"], [1, 47943]]}');
  const { stderr } = await user.run(load);
  expect(stderr).not.toContain("epoch_unit");
  expect(stderr).toContain("format it as a date");
  python(
    user,
    `
    import openpyxl
    book = openpyxl.load_workbook("a.xlsx")
    book["A"]["B2"].number_format = "yyyy-mm-dd"
    book.save("a.xlsx")`,
  );
  await user.succeed(load);
  expect(await rowsOf(db, "t")).toEqual([{ id: 1, day: "2031-04-05" }]);
});

test("a number that is shown with leading zeros keeps them as text", async () => {
  const user = withWorkbook('{"A": [["id", "day"], [701, None], [12345, None]]}');
  python(
    user,
    `
    import openpyxl
    book = openpyxl.load_workbook("a.xlsx")
    for name in ["A2", "A3"]: book["A"][name].number_format = "00000"
    book.save("a.xlsx")`,
  );
  expect((await user.succeed(["copy", "a.xlsx", "-"])).stdout).toBe("id,day\n00701,\n12345,\n");
  await user.succeed(load);
  expect((await rowsOf(db, "t")).map(({ id }) => id).sort((a, b) => a - b)).toEqual([701, 12_345]);
  await db.run("TRUNCATE t");
});

test("text that starts with = stays text", async () => {
  const user = userWith({ "a.csv": "v\n=1+1\n" });
  await user.succeed(["copy", "a.csv", "a.xlsx"]);
  const read =
    'import openpyxl\ncell = openpyxl.load_workbook("a.xlsx").active["A2"]\nprint(json.dumps([cell.data_type, cell.value]))';
  expect(python(user, read)).toEqual(["s", "=1+1"]);
});

test("empty text and null return as they were", async () => {
  const text = 'id,v\n1,""\n2,\n';
  const user = userWith({ "a.csv": text });
  await user.succeed(["copy", "a.csv", "a.xlsx"]);
  expect((await user.succeed(["copy", "a.xlsx", "-"])).stdout).toBe(text);
});

test("a row of only nulls is refused, because a reader would skip it", async () => {
  const user = userWith({ "a.json": '{"a":1}\n{"a":null}\n' });
  const { code, stderr } = await user.run(["copy", "a.json", "a.xlsx"]);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Line 2 .* only nulls/)]);
});
