import { project } from "../vitest.shared.ts";

export default project("{,commands/,formats/,safety/}*.test.ts", { cassandra: true });
