import { expect, test, vi } from "vitest";
import { startCassandra } from "./start.ts";

test("with neither Docker nor Java, the error says what to install", async () => {
  vi.stubEnv("PATH", "");
  await expect(startCassandra()).rejects.toThrow(/lacks Java 17 and Maven.*Start Docker.*OUTFALL_TEST_CASSANDRA/);
});
