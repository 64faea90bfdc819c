import { readdirSync, readFileSync } from "node:fs";
import { project } from "../../vitest.shared.ts";

const NEEDS_SERVER = /test-cassandra|harness\.fixture/;

const src = new URL("src/", import.meta.url);
const offline = readdirSync(src, { recursive: true, encoding: "utf8" })
  .filter((file) => file.endsWith(".test.ts"))
  .filter((file) => !NEEDS_SERVER.test(readFileSync(new URL(file, src), "utf8")));

export default project(`src/{${offline}}`);
