// Cassandra 4.0.0, from the launcher in OUTFALL_SHARED. It needs Java 11, which micromamba installs from conda-forge.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, createKeyspace } from "@outfall/test-cassandra";
import getPort from "get-port";
import { expect, onTestFinished, test, vi } from "vitest";
import { SHARED, scratchFolder } from "../outfall.fixture.ts";
import { project } from "../safety/project.fixture.ts";

const VERSION = "4.0.0";
const JAVA = cacheFolder("openjdk-11");

test("preserve_timestamps gives a frozen collection its row's time where the server does not tell its own", {
  timeout: 900_000,
}, async ({ skip }) => {
  if (!existsSync(join(JAVA, "bin/java"))) {
    if (spawnSync("micromamba", ["--version"]).status !== 0) skip("micromamba is not installed");
    execFileSync(
      "micromamba",
      ["create", "--quiet", "--yes", "--prefix", JAVA, "--channel", "conda-forge", "openjdk=11"],
      { stdio: "pipe" },
    );
  }
  // Maven must run on the system's Java, because the one from conda-forge lacks the machine's own certificates.
  execFileSync(join(SHARED, "bin/maven-jars"), [
    `cassandra-${VERSION}`,
    `org.apache.cassandra:cassandra-all:${VERSION}`,
  ]);
  const [PORT, STORAGE_PORT] = [String(await getPort()), String(await getPort())];
  const env = {
    ...process.env,
    PATH: `${JAVA}/bin:${process.env.PATH}`,
    VERSION,
    HEAP: "1G",
    // For the other mode, the launcher writes a setting that 4.0 does not know.
    COMMITLOG: "batch",
    PORT,
    STORAGE_PORT,
  };
  const server = spawn(join(SHARED, "bin/cassandra-node"), [scratchFolder()], { env, stdio: "ignore" });
  onTestFinished(async () => void (server.kill("SIGKILL") && (await once(server, "exit"))));
  const db = await vi.waitFor(() => createKeyspace(`127.0.0.1:${PORT}`), { timeout: 180_000, interval: 1000 });
  onTestFinished(() => db.client.shutdown());
  await db.run(
    ...["a", "b"].map((table) => `CREATE TABLE ${table} (id int PRIMARY KEY, v text, tags frozen<set<int>>)`),
    "INSERT INTO a (id, v, tags) VALUES (1, 'x', {1, 2}) USING TIMESTAMP 1000",
  );
  await expect(db.select("SELECT writetime(tags) FROM a")).rejects.toThrow("Cannot use selection function");

  const cassandra = (options) => ({ plugin_name: "Cassandra", ...db.options, ...options });
  const job = { source: cassandra({ table: "a", preserve_timestamps: true }), sink: cassandra({ table: "b" }) };
  const user = project();
  expect(await user.run(job)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('write times in the column "tags"'),
  });
  expect((await db.select("SELECT JSON tags, writetime(v) AS at FROM b")).map((row) => row.get(0))).toEqual([
    '{"tags": [1, 2], "at": 1000}',
  ]);
  expect(await user.launch(job, ["verify"]).ended).toMatchObject({ code: 0 });
});
