import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { virtualEnvironment } from "../python.fixture.ts";

const PACKAGES = [
  "pyarrow",
  "pandas",
  "duckdb",
  "pytz",
  "pyspark==4.3.0",
  "openpyxl",
  "python-calamine",
  "zstandard",
  "fastavro",
  "cramjam",
  "backports.zstd; python_version < '3.14'",
];
const bin = virtualEnvironment("data-tools-2", PACKAGES);

/** Runs the code in the user's folder, and returns the JSON that it prints last. */
export function python({ cwd }, code) {
  const env = { ...process.env, TZ: "Asia/Tokyo", SPARK_LOCAL_IP: "127.0.0.1", PYSPARK_PYTHON: join(bin, "python") };
  const script = `import json, pyarrow as pa, pyarrow.parquet as pq\n${code.replace(/^ {4}/gm, "")}`;
  const output = execFileSync(join(bin, "python"), ["-c", script], {
    cwd,
    env,
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: 2 ** 26,
  });
  return output && JSON.parse(output.trimEnd().split("\n").at(-1));
}
