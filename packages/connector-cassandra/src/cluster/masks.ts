import { type OptionPath, OptionsError } from "@outfall/connector-api";
import { quoteName } from "../codecs/names.ts";
import { ifRefused } from "../protocol/errors.ts";
import { type CatalogTable, selectAbout } from "./catalog.ts";
import type { Session } from "./session.ts";

export async function maskedColumns(
  session: Session,
  table: Pick<CatalogTable, "keyspace" | "name">,
): Promise<string[]> {
  // Servers before Cassandra 5 have no masks, and refuse this query.
  const masks = await selectAbout(session, table, "system_schema.column_masks").catch(ifRefused(() => []));
  return masks.map((row) => row.column_name);
}

/** Throws `OptionsError` if the role would read masked values. A result does not show that its values are masked. */
export async function requireUnmasked(
  session: Session,
  table: CatalogTable,
  isRead: (column: string) => boolean,
  path: OptionPath,
): Promise<void> {
  const masked = (await maskedColumns(session, table)).filter(isRead);
  if (masked.length === 0 || (await mayUnmask(session, table))) return;
  const grant = `GRANT UNMASK ON TABLE ${table.qualifiedName} TO ${quoteName(session.role ?? "")}`;
  throw new OptionsError(
    ...masked.map((column) => ({
      path,
      message: `The column "${column}" of ${table.displayName} is masked, and this role lacks the UNMASK permission, so the job would read the mask instead of the real values.`,
      suggestion: `Leave the column out, or have an administrator run: ${grant};`,
    })),
  );
}

async function mayUnmask({ client, role }: Session, table: CatalogTable): Promise<boolean> {
  // A cluster without logins has no permissions either.
  if (role === undefined) return true;
  try {
    // Both lists include what the role inherits.
    const granted = await client.execute(
      `LIST UNMASK PERMISSION ON TABLE ${table.qualifiedName} OF ${quoteName(role)}`,
    );
    if (granted.rows?.length) return true;
    return (await client.execute(`LIST ROLES OF ${quoteName(role)}`)).rows.some((row) => row.super);
  } catch (error) {
    // These errors mean that the cluster does not check permissions.
    if (error instanceof Error && /AllowAllAuthorizer|not anonymous/.test(error.message)) return true;
    throw error;
  }
}
