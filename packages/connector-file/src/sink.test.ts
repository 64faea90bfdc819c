import { readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { contentsOf, dataFilesIn, failureOf, filesIn, folderWith, openSink, times, write } from "./harness.fixture.ts";

const PAIRS = { id: "int", v: "string" };
const textsOf = ({ path }) => contentsOf(path).map(String);

test("the header follows the delimiter and the encoding, and a character that it lacks is a bad row", async () => {
  const options = { field_delimiter: ";", enable_header_write: true, encoding: "GBK" };
  const { path, rejections } = await write(options, { 编号: "int", v: "string" }, [
    [1, "中"],
    [2, "😀"],
  ]);
  expect(contentsOf(path)).toEqual([Buffer.from("\xb1\xe0\xba\xc5;v\n1;\xd6\xd0\n", "latin1")]);
  expect(rejections).toEqual([[1, "v", "the text has a character that GBK cannot hold"]]);
});

test("files roll at batch_size, and one manifest lists all of a commit", async () => {
  const sink = await write(
    { batch_size: 2, enable_header_write: true, sink_columns: ["id"] },
    PAIRS,
    times(5, (id) => [id, "v"]),
  );
  expect(textsOf(sink)).toEqual(["id\n0\n1\n", "id\n2\n3\n", "id\n4\n"]);
  const names = dataFilesIn(sink.path);
  expect(filesIn(sink.path)).toEqual([...names, "_manifest-run1-1-0-000001.json"]);
  expect(JSON.parse(readFileSync(join(sink.path, "_manifest-run1-1-0-000001.json"), "utf8"))).toEqual({
    version: 1,
    run: "run1",
    checkpoint: 1,
    rows: 5,
    files: names.map((path, i) => ({ path, rows: [2, 2, 1][i], bytes: statSync(join(sink.path, path)).size })),
  });
});

test("escape_formulas keeps text as text, and leaves numbers alone", async () => {
  const rows = ["=1+1", "+1", "-1", "@a", " =x", "a=b"].map((v) => [-1, v]);
  const sink = await write({ escape_formulas: true, enable_header_write: true }, { "=id": "int", v: "string" }, rows);
  expect(textsOf(sink)).toEqual(["'=id,v\n-1,'=1+1\n-1,'+1\n-1,'-1\n-1,'@a\n-1,' =x\n-1,a=b\n"]);
});

test("a partition value stays inside the directory and visible, also as a bare name", async () => {
  const folder = folderWith();
  const options = { path: join(folder, "out"), partition_by: ["v"], partition_dir_expression: "${v0}" };
  const { rejections } = await write(
    options,
    PAIRS,
    ["..", "../x", "/etc", ".a", null, "", "x".repeat(256)].map((v, id) => [id, v]),
  );
  expect(dataFilesIn(folder).map(dirname)).toEqual([
    "out/%2E%2E",
    "out/%2E.%2Fx",
    "out/%2Ea",
    "out/%2Fetc",
    "out/%5F_HIVE_DEFAULT_PARTITION__",
  ]);
  expect(rejections.map(([index]) => index)).toEqual([5, 6]);
});

test("a custom name keeps the transaction's id, so that no file replaces another", async () => {
  const options = { custom_filename: true, file_name_expression: "users_${now}", filename_time_format: "yyyy" };
  const { path } = await write({ ...options, filename_extension: ".tsv", compress_codec: "gzip" }, PAIRS, [[1, "a"]]);
  expect(dataFilesIn(path)).toEqual([expect.stringMatching(/^T_run1_1-0_000001_0_000000_users_\d{4}\.tsv\.gz$/)]);
});

test.each([
  [{ partition_by: ["id"], partition_dir_expression: "../${v0}" }, /^partition_dir_expression/],
  [{ partition_by: ["idd"] }, /Did you mean "id"/],
  [{ custom_filename: true, file_name_expression: "_${transactionId}" }, /^file_name_expression/],
  [{ null_format: "a,b" }, /^null_format/],
  [{ path: import.meta.filename }, /is a file/],
])("%j is refused before anything is written", async (options, message) => {
  expect(await failureOf(openSink(options, PAIRS))).toMatch(message);
});

test.each([
  ["timestamp", 1n, /parquet_timestamp_unit/],
  ["decimal(4, 2)", "0.001", /does not fit/],
  ["decimal(4, 2)", "1E+2000000000", /does not fit/],
  ["string", "\ud800", /surrogate/],
])("Parquet takes no %s of %s, and rounds nothing", async (type, value, reason) => {
  const { path, rejections } = await write({ file_format_type: "parquet" }, { v: type }, [[value]]);
  expect([filesIn(path), rejections]).toEqual([[], [[0, "v", expect.stringMatching(reason)]]]);
});

describe("data_save_mode", () => {
  const old = () => folderWith({ "k=1/old.csv": "old\n", _SUCCESS: "" });

  test("APPEND_DATA leaves what is there", async () => {
    expect(textsOf(await write({ path: old() }, PAIRS, [[1, "a"]]))).toEqual(["1,a\n", "old\n"]);
  });

  test("ERROR_WHEN_DATA_EXISTS refuses a new run, but not one that resumes", async () => {
    const options = { path: old(), data_save_mode: "ERROR_WHEN_DATA_EXISTS" };
    expect(await failureOf(openSink(options, PAIRS))).toContain('already has data, such as "k=1/old.csv"');
    expect(textsOf(await write(options, PAIRS, [[1, "a"]], { resuming: true }))).toHaveLength(2);
  });

  test("DROP_DATA removes other runs' files at the first commit, and never its own", async () => {
    const options = { path: old(), data_save_mode: "DROP_DATA" };
    await write({ path: options.path }, PAIRS, [[0, "earlier"]], { runId: "run0" });
    const first = await openSink(options, PAIRS);
    await first.writer.write({ rows: [[1, "a"]] });
    const info = await first.writer.prepareCommit({ id: 1 });
    expect(textsOf(first)).toEqual(["0,earlier\n", "old\n"]);
    await first.commit([info]);

    await (await openSink(options, PAIRS, { resuming: true })).commit([]);
    expect(filesIn(options.path)).toEqual([info.files[0].path, "_SUCCESS", "_manifest-run1-1-0-000001.json"]);
  });

  test("DROP_DATA refuses the working directory", async () => {
    expect(await failureOf(openSink({ path: ".", data_save_mode: "DROP_DATA" }, PAIRS))).toContain(
      "working or the home",
    );
  });
});

test("a replayed commit fails if its file was lost, but not if a reader took it after the manifest", async () => {
  for (const isCommitted of [false, true]) {
    const { path, writer, commit } = await openSink({}, PAIRS);
    await writer.write({ rows: [[1, "a"]] });
    const info = await writer.prepareCommit({ id: 1 });
    if (isCommitted) await commit([info]);
    rmSync(join(path, filesIn(path)[0]));
    expect(await failureOf(commit([info]))).toMatch(isCommitted ? "no failure" : "never published");
  }
});

test("a resumed run does not go on in another directory", async () => {
  expect(await failureOf(openSink({}, PAIRS, { restoredStates: ["/elsewhere"] }))).toContain("same working directory");
});
