import { project } from "../vitest.shared.ts";

// Three suites in one run, so that they share one Cassandra node and keep every core busy.
export default project("{slow,soak,install}/*.test.ts", { cassandra: true });
