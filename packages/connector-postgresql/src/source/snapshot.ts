// If each range were read at its own moment, a row whose key moves to another range would be lost or doubled.

import type { PlanContext } from "@outfall/connector-api";
import { ConnectorError, messageOf, type OptionsError, optionError } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import { Connection } from "../server/connection.ts";
import { isCausedByStatement } from "../server/errors.ts";
import type { JdbcSourceOptions } from "./config.ts";
import { sourceAddress } from "./config.ts";

/** A streaming job keeps the exporting connection until it is stopped, so the snapshot must be released before that. */
const STREAMING_HOLD_MS = 60_000;
const WITHOUT_SNAPSHOT = `Use parallelism 1. Or, if no key changes while the job runs, ${howToSet("source", "shared_snapshot", false)}.`;

export async function shareSnapshot(
  options: JdbcSourceOptions,
  { signal, logger, keepOpen, streaming }: PlanContext & { readonly streaming: boolean },
): Promise<string | undefined> {
  if (!options.shared_snapshot) return undefined;
  const connection = await Connection.open(sourceAddress(options), { signal, logger });
  keepOpen(connection);
  if (streaming) setTimeout(() => void connection.close(), STREAMING_HOLD_MS).unref();
  await connection.beginReading();
  return (await connection.one<{ name: string }>("SELECT pg_export_snapshot() AS name")).name;
}

export async function beginInSnapshot(connection: Connection, snapshot: string | undefined): Promise<void> {
  await connection.beginReading(snapshot).catch((cause: unknown) => {
    if (!isCausedByStatement(cause)) throw cause;
    const message = `${messageOf(cause)} The subtasks may have reached different servers. ${WITHOUT_SNAPSHOT}`;
    throw new ConnectorError(message, { cause, transient: true });
  });
}

export function noSharedSnapshot(): OptionsError {
  const message =
    "Tasks that a scheduler starts cannot share a snapshot, so a row whose key changes could be lost or doubled.";
  return optionError("shared_snapshot", message, WITHOUT_SNAPSHOT);
}

export function changedSinceRead(name: string): ConnectorError {
  const cause = `The read of ${name} must continue from a newer snapshot, and the part that was read has changed since.`;
  const advice = `If rows may be from different moments, and the application never changes a row's key, ${howToSet("source", "shared_snapshot", false)}, and resume.`;
  return new ConnectorError(
    `${cause} The target could get a state that the table never had. ${advice} Otherwise empty the target, and run the job without --resume.`,
  );
}
