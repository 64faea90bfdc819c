import { readdirSync, readFileSync } from "node:fs";
import { project } from "../../vitest.shared.ts";

const NEEDS_SERVER = /test-cassandra|harness\.fixture/;

const files = readdirSync("src", { recursive: true, encoding: "utf8" }).map((file) => `src/${file}`);
const offline = files.filter((file) => file.endsWith(".test.ts") && !NEEDS_SERVER.test(readFileSync(file, "utf8")));

export default project(`{${offline}}`);
