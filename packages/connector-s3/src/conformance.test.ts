import { gzipSync } from "node:zlib";
import { testSink, testSource } from "@outfall/connector-testkit";
import { parse } from "csv-parse/sync";
import { parquetReadObjects } from "hyparquet";
import { parquetWriteBuffer } from "hyparquet-writer";
import { SCHEMA, times, useS3 } from "./harness.fixture.ts";
import { s3Sink, s3Source } from "./index.ts";

const s3 = await useS3();

const SINKS = {
  csv: [{ enable_header_write: true, batch_size: 30 }, (bytes) => parse(bytes, { columns: true, cast: true })],
  parquet: [{}, (bytes) => parquetReadObjects({ file: new Uint8Array(bytes).buffer })],
};
for (const [file_format_type, [options, readFile]] of Object.entries(SINKS)) {
  const createTarget = () => {
    const path = s3.newFolder();
    return {
      options: { ...s3.options, path, file_format_type, ...options },
      read: async () => (await Promise.all((await s3.contents(path)).map(readFile))).flat(),
      badRow: { id: 0, name: "\ud800" },
      countStaged: async () => (await s3.openUploads(`${path}/`)).length,
    };
  };
  testSink(s3Sink, { createTarget }, `(${file_format_type})`);
}

const rows = times(3000, (id) => [id, `é"${id}",\r\n漢😀${"x".repeat(600)}`]);
const csv = `\ufeffid,name\r\n${rows.map(([id, name]) => `${id},"${name.replaceAll('"', '""')}"\r\n`).join("")}`;
const columnData = ["id", "name"].map((name, index) => ({ name, data: rows.map((row) => row[index]) }));
const SOURCES = {
  "a.csv": csv,
  "a.csv.gz": gzipSync(csv),
  "a.parquet": Buffer.from(parquetWriteBuffer({ columnData, rowGroupSize: 1300, codec: "UNCOMPRESSED" })),
};
for (const [name, content] of Object.entries(SOURCES)) {
  const createInput = async () => {
    const path = `${s3.newFolder()}/${name}`;
    await s3.put(path, content);
    return { options: { ...s3.options, path, file_format_type: name.split(".")[1], schema: SCHEMA }, rows };
  };
  testSource(s3Source, { createInput }, `(${name})`);
}
