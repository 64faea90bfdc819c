import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { createKeyspace } from "@outfall/test-cassandra";
import { expect, test } from "vitest";
import {
  filesIn,
  jobOf,
  jsonLinesOf,
  publishedRows,
  reportOf,
  scratchFolder,
  seeded,
  start,
} from "../outfall.fixture.ts";

/** For each of the two targets. */
const KILLS = Number(process.env.OUTFALL_KILLS ?? 12);
const SEED = process.env.OUTFALL_SEED ?? "1";
const BAD_EVERY = 9973;
const TIMEOUT = { timeout: 300_000 + KILLS * 20_000 };

/** Pads the input to a size for which worker threads start. */
const noteOf = (id, count) => `line "${id}",\nand more`.padEnd(14e6 / count, ".");
const idsOf = (count) => Array.from({ length: count }, (_, id) => id);
const isBad = (id) => id % BAD_EVERY === 0;

/** Three files, one of them gzip, with quoted line breaks and a bad row now and then. */
function writeInput(folder, count) {
  const lineOf = (id) => (isBad(id) ? `${id}\n` : `${id},${id % 3},"${noteOf(id, count).replaceAll('"', '""')}"\n`);
  mkdirSync(folder);
  for (const [index, name] of ["a.csv", "b.csv.gz", "c.csv"].entries()) {
    const text = `id,part,note\n${idsOf(count)
      .filter((id) => id % 3 === index)
      .map(lineOf)
      .join("")}`;
    writeFileSync(join(folder, name), name.endsWith(".gz") ? gzipSync(text) : text);
  }
}

/** Kills the CLI and resumes it, each time with another parallelism, until the job is done. Returns the kills. */
async function runUntilDone(cwd, random, count) {
  for (let kills = 0; ; ) {
    const { child, output, ended } = start(
      ["run", "--resume", "job.json", "--json", "--verbose", "-i", `n=${1 + random(3)}`],
      { cwd },
    );
    // Counting checkpoints lets a slow machine get on too. With none, the kill hits the start or the recovery.
    const checkpoints = random(5);
    const delay = random(checkpoints > 0 ? 150 : 800);
    const due = new Promise<void>((resolve) => {
      const check = () => output.stderr.split("is complete").length > checkpoints && resolve();
      child.stderr.on("data", check);
      check();
    });
    void due.then(() => sleep(delay)).then(() => child.kill("SIGKILL"));

    const result = await ended;
    if (result.code === null) {
      kills++;
      continue;
    }
    const rejected = idsOf(count).filter(isBad);
    const report = reportOf(result);
    expect(report, result.stderr).toMatchObject({
      read: count,
      written: count - rejected.length,
      rejected: rejected.length,
      unconfirmed: 0,
    });
    expect(result.code).toBe(report.status === "already-done" ? 0 : 3);
    expect(
      jsonLinesOf(join(cwd, "bad.jsonl"))
        .map(({ text }) => Number(text))
        .sort((a, b) => a - b),
    ).toEqual(rejected);
    return kills;
  }
}

async function killRounds(name, count, sinkFor, readRows) {
  const random = seeded(`${SEED}/${name}`);
  const input = join(scratchFolder(), "in");
  writeInput(input, count);
  const expected = idsOf(count).filter((id) => !isBad(id));
  let kills = 0;
  let rounds = 0;
  for (; kills < KILLS; rounds++) {
    const cwd = scratchFolder();
    const env = { parallelism: "${n}", "checkpoint.interval": 50, "dead_letter.path": "bad.jsonl" };
    const parts = { enable_file_split: true, file_split_size: 1_000_000 };
    const source = { plugin_name: "LocalFile", path: input, file_format_type: "csv", ...parts };
    writeFileSync(join(cwd, "job.json"), jobOf(source, await sinkFor(rounds), env));
    kills += await runUntilDone(cwd, random, count);

    const rows = (await readRows(cwd, rounds)).sort((a, b) => a.id - b.id);
    expect(rows.length).toBe(expected.length);
    expect(
      rows.find(({ id, note }, index) => Number(id) !== expected[index] || note !== noteOf(id, count)),
    ).toBeUndefined();
  }
  console.info(`${name}: ${kills} kills in ${rounds} runs of ${count} rows, with the seed ${SEED}.`);
}

test("CSV to files has each row exactly once, however often it is killed", TIMEOUT, async () => {
  const sink = {
    plugin_name: "LocalFile",
    path: "out",
    file_format_type: "json",
    partition_by: ["part"],
    batch_size: 4000,
  };
  await killRounds(
    "files",
    120_000,
    () => sink,
    (cwd) => {
      const out = join(cwd, "out");
      const names = filesIn(out);
      const manifests = names.filter((name) => name.startsWith("_manifest"));
      const listed = manifests.flatMap((name) =>
        JSON.parse(readFileSync(join(out, name), "utf8")).files.map(({ path }) => path),
      );
      expect([...manifests, ...listed].sort()).toEqual(names);
      const rows = publishedRows(out);
      rmSync(out, { recursive: true });
      return rows;
    },
  );
});

test("CSV to Cassandra has every row, however often it is killed", TIMEOUT, async () => {
  const db = await createKeyspace();
  const sinkFor = async (round) => {
    await db.run(`CREATE TABLE t${round} (id bigint PRIMARY KEY, part int, note text)`);
    return { plugin_name: "Cassandra", ...db.options, table: `t${round}` };
  };
  await killRounds("Cassandra", 30_000, sinkFor, (_, round) => db.select(`SELECT id, note FROM t${round}`)).finally(
    db.drop,
  );
});
