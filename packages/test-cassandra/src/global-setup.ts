import { startCassandra } from "./start.ts";

/** For vitest's `globalSetup`. The first project that needs a node starts the node. Later projects reuse it. */
export default async function setup(): Promise<(() => Promise<void>) | undefined> {
  if (process.env.OUTFALL_TEST_CASSANDRA) return undefined;
  const node = await startCassandra();
  process.env.OUTFALL_TEST_CASSANDRA = node.address;
  return () => node.stop();
}
