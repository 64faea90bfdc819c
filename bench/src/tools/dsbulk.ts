import { mavenJars } from "@outfall/test-cassandra";
import type { Command } from "../measure.ts";
import type { Connection } from "../server.ts";

const VERSION = "1.10.0";
const PARTS = [
  "runner",
  "workflow-load",
  "workflow-unload",
  "connectors-csv",
  "connectors-json",
  "executor-reactor",
  "batcher-reactor",
];

export async function dsbulk(connection: Connection, action: "load" | "unload", settings: string): Promise<Command> {
  const artifacts = PARTS.map((part) => `com.datastax.oss:dsbulk-${part}:${VERSION}`);
  const jars = await mavenJars(`dsbulk-${VERSION}-csv-json`, artifacts);
  const { host, keyspace, username, password } = connection;
  const [address, port] = host.split(":") as [string, string];
  const login = ["-h", address, "-port", port, "-k", keyspace, "-u", username, "-p", password];
  const main = "com.datastax.oss.dsbulk.runner.DataStaxBulkLoader";
  return { words: ["java", "-cp", `${jars}/*`, main, action, ...login, ...settings.split(" ")] };
}
