import { ConnectorError, type Logger, optionError } from "@outfall/connector-api";
import { isUnavailable, logAsUnknown, type Unavailable } from "../protocol/errors.ts";
import { CONSISTENCY_LEVELS, type ConsistencyLevel } from "../protocol/frames.ts";
import { type CatalogTable, tokenExpression } from "./catalog.ts";
import type { Session } from "./session.ts";

const ORDINARY_LEVELS = ["LOCAL_ONE", "ONE", "TWO", "THREE", "LOCAL_QUORUM", "QUORUM", "EACH_QUORUM", "ALL"] as const;

/**
 * Throws if too few replicas are up for the consistency level. A write would fail only after all its retries.
 * The check reads an empty token range, because the client may not see every node that the server sees.
 */
export async function requireConsistency(
  session: Session,
  table: CatalogTable,
  level: ConsistencyLevel,
  { logger, resuming = false }: { logger: Logger; resuming?: boolean },
): Promise<void> {
  const token = tokenExpression(table);
  const query = `SELECT ${token} FROM ${table.qualifiedName} WHERE ${token} > 0 AND ${token} <= 1 LIMIT 1`;
  const probe = (tried: ConsistencyLevel): Promise<Unavailable | undefined> =>
    session.client.execute(query, [], { consistency: CONSISTENCY_LEVELS[tried] }).then(
      () => undefined,
      (error) => (isUnavailable(error) ? error : logAsUnknown(logger, `whether ${tried} can be met`)(error)),
    );

  const shortage = await probe(level);
  if (!shortage) return;
  const shortages = await Promise.all(ORDINARY_LEVELS.map(probe));
  const possible = ORDINARY_LEVELS.filter((_, index) => !shortages[index]);
  const replicas = `${shortage.required} ${shortage.required === 1 ? "replica" : "replicas"}`;
  const message =
    `The keyspace "${table.keyspace}" cannot meet the consistency level ${level}: ` +
    `the level needs ${replicas}, and the keyspace has ${shortage.alive} up.`;
  const suggestion =
    possible.length > 0 ? `These levels work: ${possible.join(", ")}.` : "Check the replication and the nodes.";
  const isTemporary = resuming || session.client.hosts.values().some((host) => !host.isUp());
  if (isTemporary) throw new ConnectorError(`${message} ${suggestion}`, { cause: shortage, transient: true });
  throw optionError("consistency_level", message, suggestion);
}
