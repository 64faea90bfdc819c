// The one-line commands, checked with other programs from PyPI, and under kills and signals.
import { setTimeout as sleep } from "node:timers/promises";
import { createKeyspace } from "@outfall/test-cassandra";
import AdmZip from "adm-zip";
import { afterAll, expect, test } from "vitest";
import { loginOf, rowsOf, urlOf, userWith } from "../commands/user.fixture.ts";
import { BIN, reportOf, seeded } from "../outfall.fixture.ts";
import { python } from "./data-tools.fixture.ts";

const LONG = { timeout: 600_000 };
const db = await createKeyspace();
afterAll(db.drop);

test("a workbook's dates stay dates and its long ids stay exact, in and out", async () => {
  await db.run(
    "CREATE TABLE sheet (id bigint PRIMARY KEY, day date, at timestamp, price decimal, ok boolean, note text)",
  );
  const user = userWith({}, loginOf(db));
  const note = "=1+1 <&> _x0041_ \r\n\x01 列 ";
  python(
    user,
    `
    import datetime as d, openpyxl
    book = openpyxl.Workbook()
    book.active.append(["another sheet"])
    sheet = book.create_sheet("Orders")
    for row in [["Orders of April"], [], ["ID", "day", "at", "price", "ok"],
                [123456789012345, d.date(2031, 4, 5), d.datetime(2031, 4, 5, 6, 7, 8, 9000), 19.9, True],
                ["9007199254740993"]]: sheet.append(row)
    book.save("in.xlsx")`,
  );
  await user.succeed(["copy", "in.xlsx", urlOf(db, "sheet"), "--from", "sheet_name=Orders"]);
  expect((await db.select("SELECT id FROM sheet")).map(({ id }) => String(id)).sort()).toEqual([
    "123456789012345",
    "9007199254740993",
  ]);
  expect((await rowsOf(db, "sheet"))[0]).toMatchObject({
    day: "2031-04-05",
    at: "2031-04-05 06:07:08.009Z",
    price: 19.9,
    ok: true,
  });

  await db.client.execute("UPDATE sheet SET note = ? WHERE id = 123456789012345", [note]);
  await user.succeed(["copy", urlOf(db, "sheet"), "out.xlsx", "--columns", "id,day,at,price,ok,note"]);
  const read = `
    from python_calamine import CalamineWorkbook
    rows = CalamineWorkbook.from_path("out.xlsx").get_sheet_by_index(0).to_python()
    print(json.dumps(sorted(rows[1:], key=lambda row: str(row[0])), default=repr))`;
  expect(python(user, read)).toEqual([
    [123456789012345, "datetime.date(2031, 4, 5)", "datetime.datetime(2031, 4, 5, 6, 7, 8, 9000)", 19.9, true, note],
    ["9007199254740993", "", "", "", "", ""],
  ]);
  await user.succeed(["verify", "out.xlsx", urlOf(db, "sheet")]);
});

test("a table may start in any column, and a duration may be longer than a day", async () => {
  const user = userWith();
  python(
    user,
    `
    import datetime as d, openpyxl
    book = openpyxl.Workbook()
    for row in [["Hours"], [], [None, "id", "took"], [None, 1, d.timedelta(hours=30)], [None, 2, d.timedelta(minutes=5)]]:
        book.active.append(row)
    book.save("a.xlsx")`,
  );
  expect((await user.succeed(["copy", "a.xlsx", "-"])).stdout).toBe("id,took\n1,30:00:00\n2,00:05:00\n");
});

test("a job file reads a workbook that pandas wrote", async () => {
  const user = userWith();
  python(user, `import pandas; pandas.DataFrame({"id": [1, None], "s": ["a", "b"]}).to_excel("a.xlsx", index=False)`);
  const input = `source { LocalFile { path = a.xlsx, file_format_type = excel, schema.fields { id = int, s = string } } }
    sink { LocalFile { path = "-", file_format_type = json } }`;
  expect((await user.succeed(["run", "-"], { input })).stdout).toBe('{"id":1,"s":"a"}\n{"id":null,"s":"b"}\n');
});

const COUNT = 60_000;
const lines = (from, to) => `id,note\n${Array.from({ length: to - from }, (_, i) => `${from + i},"a\nb"\n`).join("")}`;

test.each([
  ["out.csv.zst", 'pandas.read_csv("out.csv.zst")'],
  ["out.parquet", 'pandas.read_parquet("out.parquet")'],
  ["out.xlsx", 'pandas.read_excel("out.xlsx", engine="calamine")'],
])("%s has each row once and in order, after kills and resumes", LONG, async (name, frame) => {
  const zip = new AdmZip();
  zip.addFile("1.csv", Buffer.from(lines(20_000, 40_000)));
  zip.addFile("2.csv", Buffer.from(lines(40_000, COUNT + 500)));
  const user = userWith({ "in/a.csv": lines(0, 20_000), "in/b.zip": zip.toBuffer() });
  const { stdout } = await user.succeed(["copy", "in", name, "--limit", String(COUNT), "--print-job"]);
  user.write("job.conf", `${stdout} env { checkpoint.interval = 100, read_limit.rows_per_second = 20000 }`);

  const random = seeded(name);
  let kills = 0;
  for (let code = null; code === null; kills += Number(code === null)) {
    const { child, output, ended } = user.begin(["run", "--resume", "job.conf", "--verbose"]);
    const [checkpoints, delay] = [2 + random(4), random(100)];
    child.stderr.on("data", () => {
      if (output.stderr.split("is complete").length > checkpoints) void sleep(delay).then(() => child.kill("SIGKILL"));
    });
    ({ code } = await ended);
    expect(code ?? 0, output.stderr).toBe(0);
  }
  expect(kills).toBeGreaterThan(0);
  expect(user.files()).toEqual(["in/a.csv", "in/b.zip", "job.conf", name]);
  const check = `import pandas; print(json.dumps([int(id) for id in ${frame}["id"]] == list(range(${COUNT}))))`;
  expect(python(user, check)).toBe(true);
});

/** Starts a load from a pipe that stays open, and stops it once the rows are in the table. */
async function interruptPipe(user, table, input, rows) {
  const { child, ended } = user.begin(["copy", "-", urlOf(db, table)], { input: null });
  await new Promise((resolve) => child.stdin.write(input, resolve));
  while ((await db.select(`SELECT id FROM ${table}`)).length < rows) await sleep(100);
  child.kill("SIGINT");
  return (await ended).code;
}

test("Ctrl-C stops a load that waits for its pipe, which resumes only with the same input", async () => {
  await db.run("CREATE TABLE piped (id int PRIMARY KEY, note text)");
  const user = userWith({}, loginOf(db));
  expect(await interruptPipe(user, "piped", lines(0, 30_000), 1)).toBe(1);
  const resume = ["copy", "-", urlOf(db, "piped"), "--resume", "--json"];
  expect((await user.run(resume, { input: lines(1, 40_000) })).code).not.toBe(0);
  expect(reportOf(await user.succeed(resume, { input: lines(0, 40_000) }))).toMatchObject({
    read: 40_000,
    written: 40_000,
  });
  expect(await db.select("SELECT id FROM piped")).toHaveLength(40_000);
});

test("the password is asked for on the terminal, and is not shown", async () => {
  await db.run("CREATE TABLE asked (id int PRIMARY KEY)", "INSERT INTO asked (id) VALUES (1)");
  const { username, password } = db.options;
  const command = [process.execPath, BIN, "count", urlOf(db, "asked").replace("//", `//${username}@`)];
  const after = python(
    userWith(),
    `
    import contextlib, os, pty
    pid, terminal = pty.fork()
    if pid == 0: os.execve(${JSON.stringify(process.execPath)}, ${JSON.stringify(command)}, {"HOME": "."})
    shown = b""
    while not shown.endswith(b": "): shown += os.read(terminal, 999)
    os.write(terminal, b"${password}\\r")
    shown = b""
    with contextlib.suppress(OSError):
        while data := os.read(terminal, 999): shown += data
    print(json.dumps(shown.decode()))`,
  );
  expect(after).toMatch(/1\r\n$/);
  expect(after).not.toContain(password);
});
