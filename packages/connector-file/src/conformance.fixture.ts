import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { testSink, testSource } from "@outfall/connector-testkit";
import { parse } from "csv-parse/sync";
import { parquetReadObjects } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";
import { changeEvent, contentsOf, filesIn, folderWith, times } from "./harness.fixture.ts";
import { fileSink, fileSource } from "./index.ts";

export const SINKS = {
  csv: [{ enable_header_write: true, batch_size: 30 }, (bytes) => parse(bytes, { columns: true, cast: true })],
  text: [
    { compress_codec: "gzip" },
    (bytes) => parse(gunzipSync(bytes), { columns: ["id", "name"], cast: true, delimiter: "\u0001" }),
  ],
  json: [{}, (bytes) => String(bytes).trimEnd().split("\n").map(JSON.parse)],
  parquet: [{ compress_codec: "snappy" }, (bytes) => parquetReadObjects({ file: new Uint8Array(bytes).buffer })],
};

export function testSinkFormat(file_format_type) {
  const [options, readFile] = SINKS[file_format_type];
  const createTarget = () => {
    const path = folderWith();
    return {
      options: { path, file_format_type, ...options },
      read: async () => (await Promise.all(contentsOf(path).map(readFile))).flat(),
      // JSON can escape half a surrogate pair.
      badRow: file_format_type === "json" ? undefined : { id: 0, name: "\ud800" },
      countStaged: () => filesIn(path).filter((name) => name.startsWith("_staging")).length,
    };
  };
  testSink(fileSink, { createTarget }, `(${file_format_type})`);
}

const rows = times(3000, (id) => [id, `é"${id}",\r\n漢😀${"x".repeat(60)}`]);
const schema = { fields: { id: "int", name: "string" } };
const csvLine = ([id, name]) => `${id % 500 ? "" : 'bad,"line\r\n'}${id},"${name.replaceAll('"', '""')}"\r\n`;
const csv = `\ufeffid,name\r\n${rows.map(csvLine).join("")}`;
const lines = (make) => rows.map(([id, name]) => make({ id, name })).join("\n");
const columnData = ["id", "name"].map((name, i) => ({ name, data: rows.map((row) => row[i]) }));
const letter = (row) => JSON.stringify({ version: 1, kind: row.id % 2 ? "UPDATE_AFTER" : "UPDATE_BEFORE", row });

export const SOURCES = {
  csv: [{ a: csv }],
  "csv, gzip": [{ "a.gz": gzipSync(csv) }],
  "csv, UTF-16": [{ a: Buffer.from(csv, "utf16le") }, { encoding: "UTF-16" }],
  text: [{ a: csv.replace("id,name", "title") }, { field_delimiter: ",", skip_header_row_number: 1 }],
  json: [{ a: lines(JSON.stringify) }],
  dead_letter: [{ a: lines(letter) }],
  parquet: [{ a: Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 1300 })) }],
};

export function testSourceFormat(variant) {
  const [files, options] = SOURCES[variant];
  const createInput = () => {
    const path = join(folderWith(files), Object.keys(files)[0]);
    return { options: { path, file_format_type: variant.split(",")[0], schema, ...options }, rows };
  };
  testSource(fileSource, { createInput }, `(${variant})`);
}

export function testDebeziumSource() {
  const createInput = () => {
    const narrow = (id) => changeEvent("c", null, { id }, { id: "int32" });
    const wide = (id) => changeEvent("u", { id }, { id, v: "v" }, { id: "int32", v: "string" });
    const path = folderWith({
      9: [narrow(1), wide(1), wide(2)].join("\n"),
      10: [narrow(3), "torn", wide(4)].join("\n"),
    });
    return { options: { path, file_format_type: "debezium_json" }, rows: 8 };
  };
  testSource(fileSource, { createInput }, "(debezium_json)");
}
