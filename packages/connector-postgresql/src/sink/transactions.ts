// Exactly-once delivery. A task's writers have one transaction for each checkpoint. With `is_exactly_once` it is a prepared
// transaction, which survives a crash. Otherwise it stays open until the checkpoint is stored, and a crash rolls it back.

import { randomBytes } from "node:crypto";
import {
  type Committer,
  type CommitterContext,
  ConnectorError,
  optionError,
  type PlanContext,
} from "@outfall/connector-api";
import type { Address } from "../server/address.ts";
import { type Connection, withSession } from "../server/connection.ts";
import { codeOf, UNDEFINED_OBJECT } from "../server/errors.ts";

const PREFIX = "outfall ";
const TERMINATE_TIMEOUT_MS = 30_000;
const FORGOTTEN = "is too old for the server to know whether it was committed";

/** Stored in checkpoints. */
export interface Transaction {
  /** Only a prepared transaction has one. */
  readonly name?: string;
  /** The server remembers by this id whether the transaction was committed. */
  readonly xid: string;
}

/** The application name of a run's writers, and the start of their transactions' names. */
export function ownerName(runId: string): string {
  return `${PREFIX}${runId}`;
}

export function describeTransaction(connection: Connection): Promise<Transaction> {
  return connection.one<Transaction>("SELECT pg_current_xact_id()::text AS xid");
}

export async function prepareTransaction(connection: Connection, runId: string): Promise<Transaction> {
  // A task may run twice at once on an engine, so the subtask and the checkpoint would not make the name unique.
  const name = `${ownerName(runId)} ${randomBytes(8).toString("hex")}`;
  const { xid } = await describeTransaction(connection);
  await connection.end(`PREPARE TRANSACTION ${connection.client.escapeLiteral(name)}`);
  return { name, xid };
}

/** The session of a killed writer may still be there, with its COMMIT on the way. */
export async function wasCommitted(connection: Connection, { xid }: Transaction): Promise<boolean> {
  await connection.query(
    `SELECT pg_terminate_backend(pid, ${TERMINATE_TIMEOUT_MS}) FROM pg_stat_activity WHERE backend_xid = xid($1::xid8)`,
    [xid],
  );
  const status = await statusOf(connection, xid);
  if (status === "committed" || status === "aborted") return status === "committed";
  if (status !== null)
    throw new ConnectorError("A transaction of an earlier attempt does not end.", { transient: true });
  throw lost(`The transaction ${xid} ${FORGOTTEN}`);
}

async function statusOf(connection: Connection, xid: string): Promise<string | null> {
  return (await connection.one<{ status: string | null }>("SELECT pg_xact_status($1::xid8) AS status", [xid])).status;
}

function lost(cause: string): ConnectorError {
  const advice = "The target may lack its rows. Empty the target, and run the job without --resume.";
  return new ConnectorError(`${cause}. ${advice}`, { resumable: false });
}

/** Throws `OptionsError` if the server allows no prepared transactions. Warns of those that other runs have left. */
export async function checkPreparedTransactions(
  connection: Connection,
  isResuming: boolean,
  { warn }: PlanContext,
): Promise<void> {
  const path = ["is_exactly_once"];
  const limit = await connection.one<{ max_prepared_transactions: string }>("SHOW max_prepared_transactions");
  if (limit.max_prepared_transactions === "0") {
    const suggestion = "Run ALTER SYSTEM SET max_prepared_transactions = 20; and restart PostgreSQL.";
    throw optionError(path, "The server allows no prepared transactions.", suggestion);
  }
  const [name] = isResuming ? [] : await listPrepared(connection, PREFIX);
  if (name === undefined) return;
  const message = `Another run has the prepared transaction '${name}', which keeps its rows locked.`;
  warn({ path, message, suggestion: "If that run has crashed, resume it. To give it up, use ROLLBACK PREPARED." });
}

async function listPrepared(connection: Connection, prefix: string): Promise<string[]> {
  const query = "SELECT gid FROM pg_prepared_xacts WHERE database = current_database() AND starts_with(gid, $1)";
  return (await connection.query<{ gid: string }>(query, [prefix])).map(({ gid }) => gid);
}

/** Each call has its own connection, so that a call after a restart of the server works. */
export function createCommitter(address: Address, context: CommitterContext): Committer<Required<Transaction>> {
  const owner = ownerName(context.runId);
  return {
    commit: (prepared) =>
      withSession(address, context, async (connection) => {
        for (const { name, xid } of prepared) {
          if (!(await finish(connection, "COMMIT", name))) await requireCommitted(connection, name, xid);
        }
      }),
    abort: (prepared) =>
      withSession(address, context, async (connection) => {
        for (const { name } of prepared) await finish(connection, "ROLLBACK", name);
      }),
    abortLeftovers: () =>
      withSession(address, context, async (connection) => {
        await endWriters(connection, owner);
        for (const name of await listPrepared(connection, `${owner} `)) await finish(connection, "ROLLBACK", name);
      }),
  };
}

/** Returns false if the transaction no longer exists. */
async function finish(connection: Connection, how: "COMMIT" | "ROLLBACK", name: string): Promise<boolean> {
  try {
    await connection.send(`${how} PREPARED ${connection.client.escapeLiteral(name)}`);
    return true;
  } catch (error) {
    if (codeOf(error) !== UNDEFINED_OBJECT) throw error;
    return false;
  }
}

async function requireCommitted(connection: Connection, name: string, xid: string): Promise<void> {
  const status = await statusOf(connection, xid);
  if (status === "committed") return;
  throw lost(`The prepared transaction '${name}' ${status === null ? FORGOTTEN : "was rolled back by someone else"}`);
}

/** The session of a killed writer may still be running its PREPARE TRANSACTION, which would then be left behind. */
async function endWriters(connection: Connection, owner: string): Promise<void> {
  const sessions = "FROM pg_stat_activity WHERE starts_with(application_name, $1)";
  await connection.query(`SELECT pg_terminate_backend(pid, ${TERMINATE_TIMEOUT_MS}) ${sessions}`, [owner]);
  if ((await connection.query(`SELECT ${sessions}`, [owner])).length === 0) return;
  throw new ConnectorError("A session of an earlier attempt does not end.", { transient: true });
}
