// What a Node program would do without Outfall: the driver's own bulk helper.
import { Client, concurrent } from "cassandra-driver";
import { insertStatement, readInput, readRows } from "./input.ts";

const CONCURRENCY = 512;
/** Large enough that the pause between two calls is negligible, and small enough to keep garbage collection cheap. */
const ROWS_PER_CALL = 20_000;
const PARSERS = { bigint: BigInt, int: Number, double: Number, text: String };

const input = readInput();
const parsers = Object.values(input.columns).map((type) => PARSERS[type as keyof typeof PARSERS]);
const client = new Client({
  contactPoints: [input.connection.host],
  localDataCenter: "datacenter1",
  credentials: input.connection,
  encoding: { useBigIntAsLong: true },
});
for await (const rows of readRows(input, ROWS_PER_CALL)) {
  const values = rows.map((fields) => parsers.map((parse, index) => parse(fields[index] as string)));
  await concurrent.executeConcurrent(client, insertStatement(input), values, { concurrencyLevel: CONCURRENCY });
}
await client.shutdown();
