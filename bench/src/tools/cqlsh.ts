import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { cacheFolder } from "@outfall/test-cassandra";
import type { Command } from "../measure.ts";
import type { Connection } from "../server.ts";

const VERSION = "6.2.2";

export function cqlsh({ host, keyspace, username, password }: Connection, statement: string): Command {
  const environment = cacheFolder(`cqlsh-${VERSION}`);
  const program = join(environment, "bin/cqlsh");
  if (!existsSync(program)) {
    execFileSync("python3", ["-m", "venv", environment]);
    execFileSync(join(environment, "bin/pip"), ["install", "--quiet", `cqlsh==${VERSION}`]);
  }
  return { words: [program, ...host.split(":"), "-k", keyspace, "-u", username, "-p", password, "-e", statement] };
}
