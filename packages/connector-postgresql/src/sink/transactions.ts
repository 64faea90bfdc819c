// Exactly-once delivery with PostgreSQL's two-phase commit. A writer prepares one transaction for each checkpoint.
import { randomBytes } from "node:crypto";
import {
  type Committer,
  type CommitterContext,
  ConnectorError,
  OptionsError,
  type PlanContext,
} from "@outfall/connector-api";
import type { Address } from "../server/address.ts";
import { type Connection, withConnection } from "../server/connection.ts";
import { codeOf, UNDEFINED_OBJECT } from "../server/errors.ts";

const PREFIX = "outfall ";
const TERMINATE_TIMEOUT_MS = 30_000;

/** Stored in checkpoints. */
export interface PreparedTransaction {
  readonly name: string;
  /** The server remembers by this id whether the transaction was committed. */
  readonly xid: string;
}

/** The application name of a target's writers, and the start of their transactions' names. */
export function ownerName({ runId, targetId }: Pick<CommitterContext, "runId" | "targetId">): string {
  return `${PREFIX}${runId} ${targetId}`;
}

export async function prepareTransaction(connection: Connection, owner: string): Promise<PreparedTransaction> {
  // A task may run twice at once on an engine, so the subtask and the checkpoint would not make the name unique.
  const name = `${owner} ${randomBytes(8).toString("hex")}`;
  const { xid } = await connection.one<{ xid: string }>("SELECT pg_current_xact_id()::text AS xid");
  await connection.query(`PREPARE TRANSACTION ${connection.client.escapeLiteral(name)}`);
  return { name, xid };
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
    throw new OptionsError({ path, message: "The server allows no prepared transactions.", suggestion });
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
export function createCommitter(address: Address, context: CommitterContext): Committer<PreparedTransaction> {
  const owner = ownerName(context);
  return {
    commit: (prepared) =>
      withConnection(address, context, async (connection) => {
        for (const { name, xid } of prepared) {
          if (!(await finish(connection, "COMMIT", name))) await requireCommitted(connection, name, xid);
        }
      }),
    abort: (prepared) =>
      withConnection(address, context, async (connection) => {
        for (const { name } of prepared) await finish(connection, "ROLLBACK", name);
      }),
    abortLeftovers: () =>
      withConnection(address, context, async (connection) => {
        await endWriters(connection, owner);
        for (const name of await listPrepared(connection, `${owner} `)) await finish(connection, "ROLLBACK", name);
      }),
  };
}

/** Returns false if the transaction no longer exists. */
async function finish(connection: Connection, how: "COMMIT" | "ROLLBACK", name: string): Promise<boolean> {
  try {
    await connection.query(`${how} PREPARED ${connection.client.escapeLiteral(name)}`);
    return true;
  } catch (error) {
    if (codeOf(error) !== UNDEFINED_OBJECT) throw error;
    return false;
  }
}

async function requireCommitted(connection: Connection, name: string, xid: string): Promise<void> {
  const { status } = await connection.one<{ status: string | null }>("SELECT pg_xact_status($1::xid8) AS status", [
    xid,
  ]);
  if (status === "committed") return;
  const fate =
    status === null ? "is too old for the server to know whether it was committed" : "was rolled back by someone else";
  const advice = "The target may lack its rows. Empty the target, and run the job without --resume.";
  throw new ConnectorError(`The prepared transaction '${name}' ${fate}. ${advice}`, { resumable: false });
}

/** The session of a killed writer may still be running its PREPARE TRANSACTION, which would then be left behind. */
async function endWriters(connection: Connection, owner: string): Promise<void> {
  const sessions = "FROM pg_stat_activity WHERE application_name = $1";
  await connection.query(`SELECT pg_terminate_backend(pid, ${TERMINATE_TIMEOUT_MS}) ${sessions}`, [owner]);
  if ((await connection.query(`SELECT ${sessions}`, [owner])).length === 0) return;
  throw new ConnectorError("A session of an earlier attempt does not end.", { transient: true });
}
