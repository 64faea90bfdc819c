// A value that is loaded into a serial or identity column does not advance its sequence. The application's next INSERT
// would then get a value that is taken.

import { optionError } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import { quoteName } from "../codecs/names.ts";
import { isNumber } from "../codecs/to-text.ts";
import type { Connection } from "../server/connection.ts";
import type { Target } from "./target.ts";

interface Sequence {
  readonly column: string;
  readonly name: string;
  readonly isAscending: boolean;
  readonly isAllowed: boolean;
}

/** The sequences from which the written integer columns get their defaults. */
function sequencesOf(connection: Connection, { table, columns }: Target): Promise<Sequence[]> {
  return connection.query<Sequence>(
    `SELECT attname AS column, seqrelid::regclass::text AS name, seqincrement > 0 AS "isAscending",
       has_sequence_privilege(seqrelid, 'UPDATE') AND has_sequence_privilege(seqrelid, 'SELECT')
         AND has_column_privilege(attrelid, attnum, 'SELECT') AS "isAllowed"
     FROM pg_attribute LEFT JOIN pg_attrdef d ON adrelid = attrelid AND adnum = attnum
     JOIN pg_sequence ON seqrelid IN (
       SELECT objid FROM pg_depend WHERE classid = 'pg_class'::regclass AND refobjid = attrelid AND refobjsubid = attnum AND deptype = 'i'
       UNION SELECT refobjid FROM pg_depend WHERE classid = 'pg_attrdef'::regclass AND objid = d.oid
         AND pg_get_expr(adbin, adrelid) ~ '^nextval\\([^()]*\\)$')
     WHERE attrelid = $1 AND attname = ANY ($2)`,
    [table.oid, columns.filter(({ rowType }) => isNumber(rowType)).map(({ name }) => name)],
  );
}

/** Throws `OptionsError`. */
export async function requireAdvanceable(connection: Connection, target: Target): Promise<void> {
  const denied = (await sequencesOf(connection, target)).find(({ isAllowed }) => !isAllowed);
  if (!denied) return;
  const grant = `GRANT SELECT, UPDATE ON SEQUENCE ${denied.name}, and SELECT ON ${target.table.sql}`;
  throw optionError(
    "advance_sequences",
    `The input has values for "${denied.column}", and this user may not advance its sequence. A later INSERT could get one of those values.`,
    `Have the owner ${grant}. To leave the sequence as it is, ${howToSet("sink", "advance_sequences", false)}.`,
  );
}

export async function advanceSequences(connection: Connection, target: Target): Promise<void> {
  for (const { column, name, isAscending } of await sequencesOf(connection, target)) {
    const [furthest, passes] = isAscending ? ["max", ">"] : ["min", "<"];
    await connection.query(
      `SELECT setval(seqrelid, greatest(seqmin, least(seqmax, loaded))::bigint)
       FROM pg_sequence, ${name} AS sequence, (SELECT ${furthest}(${quoteName(column)}) AS loaded FROM ${target.table.sql}) AS input
       WHERE seqrelid = $1::regclass AND (loaded ${passes} last_value OR (loaded = last_value AND NOT is_called))`,
      [name],
    );
  }
}
