import { project } from "../vitest.shared.ts";

export default project("{,formats/,safety/}*.test.ts", { cassandra: true });
