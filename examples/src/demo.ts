import { fileURLToPath } from "node:url";
import { createKeyspace, LOGIN, startCassandra } from "@outfall/test-cassandra";
import { runJob } from "outfall";

console.error("Starting a throwaway Cassandra ...");
const node = await startCassandra();
try {
  const keyspace = await createKeyspace(node.address, "demo");
  await keyspace.run("CREATE TABLE users (id bigint PRIMARY KEY, name text, age int, joined date)");
  await keyspace.client.shutdown();

  const variables = {
    CASSANDRA_HOST: node.address,
    CASSANDRA_USERNAME: LOGIN.username,
    CASSANDRA_PASSWORD: LOGIN.password,
  };
  for (const job of ["cassandra-load.conf", "cassandra-print.conf"]) {
    console.error(`Running examples/${job} ...`);
    const report = await runJob(fileURLToPath(new URL(`../${job}`, import.meta.url)), { variables });
    console.error(`${report.read} rows read and ${report.written} written in ${report.durationMs} ms.`);
  }
} finally {
  await node.stop();
}
