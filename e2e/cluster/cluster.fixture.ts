import { startCluster } from "@outfall/test-cassandra";
import { afterAll } from "vitest";

export const cluster = await startCluster();
afterAll(() => cluster.stop());
