import { ConnectorError, type OptionProblem, OptionsError, optionError } from "@outfall/connector-api";
import { howToSet } from "@outfall/connector-api/options";
import type { Connection } from "../server/connection.ts";
import type { CdcOptions } from "./config.ts";
import { urlOptionOf } from "./config.ts";
import { parseLsn } from "./lsn.ts";
import type { CdcPosition } from "./position.ts";

export interface Slot {
  /** Changes before this position are no longer kept. Null while the slot is being created. */
  readonly confirmed: string | null;
  readonly activePid: number | null;
  readonly isLost: boolean;
  readonly isOurKind: boolean;
}

export const START_OVER = "Empty the target, and run the job without --resume.";

export function dropStatement(name: string): string {
  return `SELECT pg_drop_replication_slot('${name}');`;
}

export async function readSlot(connection: Connection, name: string): Promise<Slot | undefined> {
  const [slot] = await connection.query<Slot>(
    `SELECT confirmed_flush_lsn::text AS confirmed, active_pid AS "activePid", wal_status = 'lost' AS "isLost",
       coalesce(plugin = 'pgoutput' AND database = current_database(), false) AS "isOurKind"
     FROM pg_replication_slots WHERE slot_name = $1`,
    [name],
  );
  return slot;
}

/** Checks what a new run needs of the server. Throws `OptionsError`. */
export async function requireReplication(connection: Connection, options: CdcOptions): Promise<void> {
  const name = options["slot.name"];
  const { wal_level: level } = await connection.one<{ wal_level: string }>("SHOW wal_level");
  const slot = await readSlot(connection, name);
  const problems: OptionProblem[] = [];
  if (level !== "logical") {
    problems.push({
      path: [urlOptionOf(options)],
      message: `The server has wal_level = ${level}, and following changes needs wal_level = logical.`,
      suggestion: "Run ALTER SYSTEM SET wal_level = logical; and restart PostgreSQL.",
    });
  }
  if (slot && !slot.isOurKind) {
    const message = `The replication slot "${name}" belongs to another database or decoding plugin.`;
    problems.push({ path: ["slot.name"], message, suggestion: 'Set "slot.name" to another name.' });
  } else if (slot?.isLost) {
    const message = `The replication slot "${name}" has lost changes, because it fell more than max_slot_wal_keep_size behind.`;
    problems.push({ path: ["slot.name"], message, suggestion: `Empty the target, and run: ${dropStatement(name)}` });
  }
  if (problems.length > 0) throw new OptionsError(...problems);
}

export function foreignSlot(name: string): OptionsError {
  return optionError(
    "slot.name",
    `The replication slot "${name}" exists, and this job has not run here before. Another job may still need the slot's changes.`,
    `For a slot of its own, ${howToSet("source", "slot.name", `${name.slice(0, 60)}_2`)}. If no other job needs the slot, ${howToSet("source", "slot.reuse", true)}.`,
  );
}

/** The error is transient, because the server needs a moment to notice that a killed job has gone. */
export function requireIdle({ activePid }: Slot, name: string): void {
  if (activePid === null) return;
  const message = `The replication slot "${name}" is in use by the server process ${activePid}.`;
  throw new ConnectorError(`${message} Stop the job that uses it, or set another "slot.name".`, { transient: true });
}

/** Throws unless the slot still has every change from `lsn` on. */
export function requireChangesFrom(lsn: string, slot: Slot | undefined, name: string): asserts slot is Slot {
  const loss = !slot?.isOurKind
    ? "no longer exists"
    : slot.isLost
      ? "fell more than max_slot_wal_keep_size behind"
      : (slot.confirmed === null || parseLsn(slot.confirmed) > parseLsn(lsn)) &&
        "was created again, or read by another job";
  if (!loss) return;
  throw changesLost(`The replication slot "${name}" ${loss}`);
}

/** The run then drops the slot and the publication that it has created. */
export function changesLost(cause: string): ConnectorError {
  return new ConnectorError(`${cause}, so changes are lost. ${START_OVER}`, { resumable: false });
}

export const RESTORED = "The server was restored to an earlier state";

/** Throws if the server's log is not the one that the position refers to. Returns the server's timeline. */
export async function requireHistory(replication: Connection, { lsn, timeline, copy }: CdcPosition): Promise<number> {
  const [now] = await replication.send<{ timeline: number | string; xlogpos: string }>("IDENTIFY_SYSTEM");
  const current = Number(now?.timeline);
  let end = now?.xlogpos as string;
  if (timeline !== undefined && timeline !== current) {
    // After a failover the history has a line for each earlier timeline, with the position at which it ended.
    const [history] =
      current > timeline && !copy ? await replication.send<{ content: unknown }>(`TIMELINE_HISTORY ${current}`) : [];
    end = new RegExp(`^${timeline}\\s+(\\S+)`, "m").exec(String(history?.content))?.[1] ?? "0/0";
  }
  if (parseLsn(end) < parseLsn(lsn)) throw changesLost(`${RESTORED}, or has failed over to a standby that was behind`);
  return current;
}

/** A slot that has moved past the position belongs to another job by now. Returns whether the slot is gone. */
export async function dropOwnSlot(
  connection: Connection,
  name: string,
  position: CdcPosition | undefined,
): Promise<boolean> {
  const slot = await readSlot(connection, name);
  if (!slot) return true;
  if (position && slot.confirmed !== null && parseLsn(slot.confirmed) > parseLsn(position.lsn)) return false;
  // The server goes on creating a slot after its client has left.
  if (slot.confirmed === null) await connection.query("SELECT pg_terminate_backend($1, 5000)", [slot.activePid]);
  await connection.query("SELECT pg_drop_replication_slot(slot_name) FROM pg_replication_slots WHERE slot_name = $1", [
    name,
  ]);
  return true;
}

/** Waits until the running transactions have ended. The snapshot is valid until this connection's next statement. */
export async function createSlot(replication: Connection, name: string): Promise<{ lsn: string; snapshot: string }> {
  const [created] = await replication.send<{ consistent_point: string; snapshot_name: string }>(
    `CREATE_REPLICATION_SLOT "${name}" LOGICAL pgoutput EXPORT_SNAPSHOT`,
  );
  return { lsn: created?.consistent_point as string, snapshot: created?.snapshot_name as string };
}
