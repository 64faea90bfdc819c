import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Launch, type LaunchedServer, PASSWORD, USER } from "./server.ts";

const DEBIAN_FOLDER = "/usr/lib/postgresql";
const NOBODY = 65_534;

function findPrograms(): string {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort() : [];
  const folders = versions.map((version) => join(DEBIAN_FOLDER, version, "bin"));
  folders.push(spawnSync("pg_config", ["--bindir"], { encoding: "utf8" }).stdout?.trim() ?? "");
  const found = folders.find((folder) => existsSync(join(folder, "initdb")));
  if (found) return found;
  throw new Error("PostgreSQL cannot be started. Start Docker, or install it (on Debian: apt-get install postgresql).");
}

export function launchInstalled({ port, flags, files }: Launch): LaunchedServer {
  const programs = findPrograms();
  const home = mkdtempSync(join(tmpdir(), "outfall-postgresql-"));
  const data = join(home, "data");
  const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  const write = (path: string, text: string): void => {
    writeFileSync(path, text, { mode: 0o600 });
    if (owner) chownSync(path, NOBODY, NOBODY);
  };
  if (owner) chownSync(home, NOBODY, NOBODY);
  write(join(home, "password"), PASSWORD);
  const setup = ["--username", USER, "--pwfile=password", "--auth=scram-sha-256", "--encoding=UTF8", "--no-locale"];
  execFileSync(join(programs, "initdb"), [...setup, "--no-sync", data], { ...owner, cwd: home, stdio: "pipe" });
  for (const [name, text] of Object.entries(files)) write(join(data, name), text);

  const words = ["-D", data, "-h", "127.0.0.1", "-p", String(port), "-k", "", ...flags];
  const start = (): ChildProcess => spawn(join(programs, "postgres"), words, { ...owner, cwd: home, stdio: "ignore" });
  let server = start();
  async function kill(): Promise<void> {
    if (server.kill("SIGQUIT")) await once(server, "exit");
  }
  return {
    pid: () => server.pid,
    async restart() {
      await kill();
      server = start();
    },
    async stop() {
      await kill();
      rmSync(home, { recursive: true });
    },
  };
}
