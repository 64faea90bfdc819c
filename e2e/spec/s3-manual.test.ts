// Runs the S3File examples of SeaTunnel's manual, with only their address and keys changed. An example that is only a
// block gets the rest of a job. The pages live outside this repository.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { startS3 } from "@outfall/test-s3";
import { afterAll, expect, test } from "vitest";
import { outfall, printedRows, SHARED } from "../outfall.fixture.ts";

const s3 = await startS3();
afterAll(() => s3.stop());

function examplesOf(page) {
  const text = readFileSync(join(SHARED, "spec/manual", page), "utf8");
  return [...text.matchAll(/^```[^\n]*\n(.*?)^```/gms)]
    .map(([, job]) => job)
    .filter((job) => job.includes("S3File") && !job.includes('"orc"'))
    .map((job) =>
      job
        .replace("s3.cn-north-1.amazonaws.com.cn", s3.endpoint)
        .replace("seatunnel-test", s3.options.bucket)
        .replace(/(access_key|secret_key) = "x+"/g, (_, key) => `${key} = "${s3.options[key]}"`),
    );
}

async function run(input) {
  const { code, stdout, stderr } = await outfall(["run", "-"], { input, env: s3.env });
  expect(code, stderr).toBe(0);
  return printedRows(stdout);
}

test("the source examples read their rows", async () => {
  await s3.put("seatunnel/json/a.json", '{"id": 1, "name": "Ann", "age": 30, "sex": 0, "type": "t"}\n');
  const printed = [];
  for (const job of examplesOf("source-s3file.md"))
    printed.push(await run(/^sink\b/m.test(job) ? job : `source { ${job} }\nsink { Console {} }`));
  expect(printed).toEqual([["1, Ann"], ["1, Ann"]]);
});

test("the sink examples write their rows", async () => {
  const fake = "source { FakeSource { row.num = 16, schema { fields { name = string, age = int } } } }";
  for (const job of examplesOf("sink-s3file.md")) await run(/^sink\b/m.test(job) ? job : `${fake}\nsink { ${job} }`);
  expect((await s3.contents("seatunnel/text")).join("").match(/\t/g)).toHaveLength(32);
  expect((await s3.contents("seatunnel/parquet")).map((file) => String(file.subarray(0, 4)))).toEqual(["PAR1"]);
});
