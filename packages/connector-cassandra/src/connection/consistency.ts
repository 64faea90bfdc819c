import { ConnectorError, type Logger, OptionsError } from "@outfall/connector-api";
import { type CatalogTable, qualifiedName, tokenExpression } from "./catalog.ts";
import { CONSISTENCY_LEVELS, type ConsistencyLevel } from "./config.ts";
import { describeFailure, isUnavailable, type Unavailable } from "./failures.ts";
import type { Session } from "./session.ts";

const ORDINARY_LEVELS = ["LOCAL_ONE", "ONE", "TWO", "THREE", "LOCAL_QUORUM", "QUORUM", "EACH_QUORUM", "ALL"] as const;

/**
 * Throws if the cluster has too few replicas for the level, which a write would learn only after all its retries.
 * It asks the server, by reading an empty token range: the client may not see every node that the server sees.
 */
export async function requireConsistency(
  session: Session,
  table: CatalogTable,
  level: ConsistencyLevel,
  { logger, resuming = false }: { logger: Logger; resuming?: boolean },
): Promise<void> {
  const token = tokenExpression(table);
  const query = `SELECT ${token} FROM ${qualifiedName(table)} WHERE ${token} > 0 AND ${token} <= 1 LIMIT 1`;
  const probe = (tried: ConsistencyLevel): Promise<Unavailable | undefined> =>
    session.client.execute(query, [], { consistency: CONSISTENCY_LEVELS[tried] }).then(
      () => undefined,
      (error: unknown) => {
        if (isUnavailable(error)) return error;
        logger.debug(`It is not known whether ${tried} can be met: ${describeFailure(error)}.`);
        return undefined;
      },
    );

  const shortage = await probe(level);
  if (!shortage) return;
  const shortages = await Promise.all(ORDINARY_LEVELS.map(probe));
  const possible = ORDINARY_LEVELS.filter((_, index) => !shortages[index]);
  const message =
    `The keyspace "${table.keyspace}" cannot meet the consistency level ${level}: ` +
    `it takes ${shortage.required} ${shortage.required === 1 ? "replica" : "replicas"}, and has ${shortage.alive} up.`;
  const suggestion =
    possible.length > 0 ? `It can meet ${possible.join(", ")}.` : "Check its replication, and that its nodes are up.";
  const mayPass = resuming || session.client.hosts.values().some((host) => !host.isUp());
  if (mayPass) throw new ConnectorError(`${message} ${suggestion}`, { cause: shortage, transient: true });
  throw new OptionsError({ path: ["consistency_level"], message, suggestion });
}
