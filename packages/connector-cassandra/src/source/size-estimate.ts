import { INTEGER_RANGES, type Logger } from "@outfall/connector-api";
import type { Client } from "cassandra-driver";
import { type CatalogTable, displayName, qualifiedName, tokenExpression } from "../connection/catalog.ts";
import { describeFailure } from "../connection/failures.ts";

const SAMPLE_ROWS = 100;
/** With fewer, the sample says little about how many rows a partition has. */
const FEWEST_PARTITIONS = 10;
const USUAL_ROW_BYTES = 100;
const RING_SIZE = 2 ** 64;

/**
 * Judges a table by how far round the ring its first rows reach, if they can tell. The server's own estimates leave
 * out the last minutes and all that is not flushed.
 */
export async function estimateBytes(client: Client, table: CatalogTable, logger: Logger): Promise<number | undefined> {
  try {
    const query = `SELECT ${tokenExpression(table)} FROM ${qualifiedName(table)} LIMIT ${SAMPLE_ROWS}`;
    const tokens = (await client.execute(query)).rows.map((row) => Number(String(row.get(0))));
    if (tokens.length < SAMPLE_ROWS) return tokens.length * USUAL_ROW_BYTES;
    if (new Set(tokens).size < FEWEST_PARTITIONS) return undefined;
    const reach = (Math.max(...tokens) - Number(INTEGER_RANGES.bigint.min)) / RING_SIZE;
    return (SAMPLE_ROWS / reach) * USUAL_ROW_BYTES;
  } catch (error) {
    logger.debug(`The size of ${displayName(table)} is unknown: ${describeFailure(error)}.`);
    return undefined;
  }
}
