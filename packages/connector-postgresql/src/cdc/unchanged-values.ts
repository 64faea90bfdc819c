// Unless a table has REPLICA IDENTITY FULL, an update leaves out each large value that it has not changed. A sink needs
// whole rows, because the update may move the row to another key, or into a filter. So such a value is read from the table.
// It may be newer than the update. That is safe, because the change that made it newer follows in the stream.
import { setTimeout as sleep } from "node:timers/promises";
import { outputText } from "../codecs/from-binary.ts";
import { quoteName } from "../codecs/names.ts";
import type { CatalogTable, PgColumn } from "../server/catalog.ts";
import type { Connection } from "../server/connection.ts";
import { codeOf, UNDEFINED_COLUMN } from "../server/errors.ts";
import { type Tuple, UNCHANGED } from "./pgoutput.ts";

const POLL_MS = 20;

export class UnchangedValues {
  private lastVisibleXid: number | undefined;

  constructor(private readonly connection: Connection) {}

  /** Fills in the tuple. Returns false if the table no longer has the row, because a later change has deleted or moved it. */
  async fill(
    tuple: Tuple,
    { sql }: CatalogTable,
    columns: readonly (PgColumn & { readonly isIdentity: boolean })[],
    xid: number,
  ): Promise<boolean> {
    await this.waitUntilVisible(xid);
    const key = columns.flatMap((column, index) => (column.isIdentity ? { ...column, value: tuple[index] } : []));
    const where = key.map(({ name, type }, index) => `${quoteName(name)} = $${index + 1}::${type.sql}`).join(" AND ");
    const values = key.map(({ value }) => value);
    for (const [index, { name }] of columns.entries()) {
      if (tuple[index] !== UNCHANGED) continue;
      const [row] = await this.connection
        .query<{ text: string | null }>(
          `SELECT ${outputText(quoteName(name))} AS text FROM ${sql} WHERE ${where}`,
          values,
        )
        .catch((error: unknown) => {
          // The column has since been dropped or renamed, and that change follows too.
          if (codeOf(error) !== UNDEFINED_COLUMN) throw error;
          return [{ text: null }];
        });
      if (!row) return false;
      tuple[index] = row.text;
    }
    return true;
  }

  /** A transaction is streamed a moment before other sessions see it, or longer if it waits for a synchronous standby. */
  private async waitUntilVisible(xid: number): Promise<void> {
    while (xid !== this.lastVisibleXid) {
      const { text } = await this.connection.one<{ text: string }>("SELECT pg_current_snapshot()::text AS text");
      // The text is "oldest:next:running,running". Its ids have 64 bits, of which replication sends the low 32.
      const [, next = 0n, ...running] = text.match(/\d+/g)?.map(BigInt) ?? [];
      const full = next + BigInt.asIntN(32, BigInt(xid) - next);
      if (full < next && !running.includes(full)) this.lastVisibleXid = xid;
      else await sleep(POLL_MS);
    }
  }
}
