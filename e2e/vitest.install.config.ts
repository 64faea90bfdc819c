import { project } from "../vitest.shared.ts";

export default project("install/*.test.ts", { cassandra: true });
