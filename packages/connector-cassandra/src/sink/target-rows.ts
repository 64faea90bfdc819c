import { createHash } from "node:crypto";
import type { Context } from "@outfall/connector-api";
import { isTransient, messageOf, optionError } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import type { CatalogTable } from "../cluster/catalog.ts";
import { tokenExpression } from "../cluster/catalog.ts";
import { Retrier } from "../cluster/retry.ts";
import type { Session } from "../cluster/session.ts";
import type { Page } from "../protocol/transport.ts";
import { PageFetcher } from "../source/page-fetcher.ts";
import { PageSizer } from "../source/page-size.ts";
import type { CassandraSinkOptions } from "./plan/config.ts";

// Reads of a whole target table, before or after a run.

async function* pagesOf(
  session: Session,
  cql: string,
  pageRows: number,
  options: CassandraSinkOptions,
  context: Context,
): AsyncGenerator<Page> {
  const retrier = new Retrier("Reading the target", context);
  const pages = new PageFetcher(
    session,
    /ONE|ANY/.test(options.consistency_level ?? "") ? "LOCAL_ONE" : "LOCAL_QUORUM",
    new PageSizer(pageRows),
  );
  for (let page: Page | undefined; !page || page.pageState !== undefined; ) {
    const { pageState } = page ?? {};
    page = await retrier.run(() => pages.fetch(cql, {}, pageState));
    yield page;
  }
}

/** Throws `OptionsError` if the server will not say. */
export async function hasRows(
  session: Session,
  table: CatalogTable,
  options: CassandraSinkOptions,
  context: Context,
): Promise<boolean> {
  const cql = `SELECT ${tokenExpression(table)} FROM ${table.qualifiedName}`;
  try {
    for await (const { rowCount } of pagesOf(session, cql, 1, options, context)) if (rowCount > 0) return true;
    return false;
  } catch (error) {
    if (isTransient(error) || context.signal.aborted) throw error;
    const choice = table.hasCounters
      ? howToSet("sink", "counter_mode", "increment")
      : howToSet("sink", "keep_existing_rows", true);
    throw optionError(
      "table",
      `Outfall cannot tell whether ${table.displayName} is empty. ${messageOf(error)}`,
      `If all its rows were deleted, TRUNCATE it. To go on without this check, ${choice}.`,
    );
  }
}

export async function checksumCounters(
  session: Session,
  table: CatalogTable,
  options: CassandraSinkOptions,
  context: Context,
): Promise<string | undefined> {
  if (!table.hasCounters) return undefined;
  const hash = createHash("sha256");
  for await (const { cells } of pagesOf(session, `SELECT * FROM ${table.qualifiedName}`, 5000, options, context))
    hash.update(cells);
  return hash.digest("base64url");
}
