// Cassandra of any version, from the launcher in OUTFALL_SHARED. Version 4 needs Java 11, which micromamba installs.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder, connect } from "@outfall/test-cassandra";
import getPort from "get-port";
import { onTestFinished, vi } from "vitest";
import { SHARED, scratchFolder } from "../outfall.fixture.ts";

const JAVA = cacheFolder("openjdk-11");

export function hasJava11() {
  if (existsSync(join(JAVA, "bin/java"))) return true;
  if (spawnSync("micromamba", ["--version"]).status !== 0) return false;
  const install = ["create", "--quiet", "--yes", "--prefix", JAVA, "--channel", "conda-forge", "openjdk=11"];
  execFileSync("micromamba", install, { stdio: "pipe" });
  return true;
}

/** Starts a node that runs until the test ends, and returns its address. */
export async function startVersion(VERSION, settings = {}) {
  // Maven must run on the system's Java, because the one from conda-forge lacks the machine's own certificates.
  execFileSync(join(SHARED, "bin/maven-jars"), [
    `cassandra-${VERSION}`,
    `org.apache.cassandra:cassandra-all:${VERSION}`,
  ]);
  const [PORT, STORAGE_PORT] = [String(await getPort()), String(await getPort())];
  const PATH = VERSION < "5" ? `${JAVA}/bin:${process.env.PATH}` : process.env.PATH;
  const env = { ...process.env, PATH, VERSION, HEAP: "1G", PORT, STORAGE_PORT, ...settings };
  const server = spawn(join(SHARED, "bin/cassandra-node"), [scratchFolder()], { env, stdio: "ignore" });
  onTestFinished(async () => void (server.kill("SIGKILL") && (await once(server, "exit"))));
  const address = `127.0.0.1:${PORT}`;
  await (await vi.waitFor(() => connect(address), { timeout: 180_000, interval: 1000 })).shutdown();
  return address;
}
