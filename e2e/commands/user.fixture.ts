import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { filesIn, scratchFolder, start } from "../outfall.fixture.ts";

export function urlOf({ options: { host, keyspace } }, table = "") {
  return `cassandra://${host}/${keyspace}/${table}`;
}

export function loginOf({ options: { username, password } }) {
  return { CASSANDRA_USERNAME: username, CASSANDRA_PASSWORD: password };
}

/** The rows as the server prints them, without their nulls, in the order of their text. */
export async function rowsOf(db, table) {
  const texts = (await db.select(`SELECT JSON * FROM ${table}`)).map((row) => row.get(0)).sort();
  return texts.map((text) => Object.fromEntries(Object.entries(JSON.parse(text)).filter(([, cell]) => cell !== null)));
}

/** Someone who works in a new folder with these files. The folder is also their home. */
export function userWith(files = {}, env = {}) {
  const cwd = scratchFolder();
  const write = (name, content, options = {}) => {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content, options);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  const begin = (args, options = {}) => start(args, { cwd, ...options, env: { HOME: cwd, ...env, ...options.env } });
  const run = (args, options = {}) => begin(args, options).ended;
  return {
    cwd,
    write,
    begin,
    run,
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    /** Without the runner's records. */
    files: () => filesIn(cwd).filter((name) => !name.startsWith(".outfall")),
    async succeed(args, options = {}) {
      const result = await run(args, options);
      expect(result.code, result.stderr).toBe(0);
      return result;
    },
  };
}
