import { ConnectorError, type Logger, messageOf } from "@outfall/connector-api";
import { quoteName } from "../codecs/names.ts";
import type { CatalogTable } from "../server/catalog.ts";
import type { Connection } from "../server/connection.ts";
import { codeOf, INSUFFICIENT_PRIVILEGE } from "../server/errors.ts";

/** The tables that the publication lacks. Returns nothing if it does not exist. Throws if it leaves out some changes. */
export async function findUnpublished(
  connection: Connection,
  name: string,
  tables: readonly CatalogTable[],
): Promise<CatalogTable[] | undefined> {
  const [publication] = await connection.query<{ isWhole: boolean; viaRoot: boolean }>(
    `SELECT pubinsert AND pubupdate AND pubdelete AND pubtruncate AS "isWhole", pubviaroot AS "viaRoot"
     FROM pg_publication WHERE pubname = $1`,
    [name],
  );
  if (!publication) return undefined;
  // `to_jsonb` reads the columns that PostgreSQL 14 does not have.
  const published = await connection.query<{ oid: number; isFiltered: boolean | null }>(
    `SELECT relid AS oid, (SELECT coalesce(to_jsonb(r) ->> 'prqual', to_jsonb(r) ->> 'prattrs') IS NOT NULL
       FROM pg_publication_rel r JOIN pg_publication p ON p.oid = prpubid WHERE pubname = $1 AND prrelid = relid) AS "isFiltered"
     FROM pg_get_publication_tables($1)`,
    [name],
  );
  const isFiltered = published.some(({ oid, isFiltered }) => isFiltered && tables.some((table) => table.oid === oid));
  if (isFiltered || !publication.isWhole || (!publication.viaRoot && tables.some(({ kind }) => kind === "p"))) {
    throw new ConnectorError(
      `The publication "${name}" leaves out some rows, columns or operations, or lacks publish_via_partition_root. ` +
        'Set "debezium.publication.name" and "slot.name" to new names.',
    );
  }
  return tables.filter((table) => !published.some(({ oid }) => oid === table.oid));
}

/** For a new run. */
export async function publish(
  connection: Connection,
  { name, hasSlot, logger }: { readonly name: string; readonly hasSlot: boolean; readonly logger: Logger },
  tables: readonly CatalogTable[],
): Promise<void> {
  const missing = await findUnpublished(connection, name, tables);
  if (missing?.length === 0) return;
  if (!missing && hasSlot) {
    // A slot cannot decode changes that are older than its publication.
    const advice = 'Set "debezium.publication.name" to the slot\'s publication, or set another "slot.name".';
    throw new ConnectorError(`The replication slot exists, but the publication "${name}" does not. ${advice}`);
  }
  const list = (missing ?? tables).map(({ sql }) => `ONLY ${sql}`).join(", ");
  const statement = missing
    ? `ALTER PUBLICATION ${quoteName(name)} ADD TABLE ${list}`
    : `CREATE PUBLICATION ${quoteName(name)} FOR TABLE ${list} WITH (publish_via_partition_root = true)`;
  logger.info(statement);
  // The lock waits for running writers. Their changes would be neither published nor in the copy. A new slot waits too.
  const lock = hasSlot ? `LOCK TABLE ${missing?.map(({ sql }) => sql).join(", ")} IN SHARE MODE; ` : "";
  await connection.query(lock + statement).catch((cause: unknown) => {
    if (codeOf(cause) !== INSUFFICIENT_PRIVILEGE) throw cause;
    throw new ConnectorError(`${messageOf(cause)} Have the tables' owner run: ${statement};`, { cause });
  });
}
