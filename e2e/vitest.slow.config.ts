import { project } from "../vitest.shared.ts";

export default project("slow/*.test.ts", { cassandra: true });
