import type { Socket } from "node:net";
import type { ConnectorError, Context, Logger } from "@outfall/connector-api";
import type pg from "pg";
import type { Address } from "./address.ts";
import { explain } from "./errors.ts";
import { logIn, type Purpose } from "./login.ts";
import type { Backend } from "./watchdog.ts";
import { BACKEND_COLUMNS, Watchdog } from "./watchdog.ts";

const SETTINGS = {
  // The codecs depend on these.
  DateStyle: "ISO",
  IntervalStyle: "iso_8601",
  extra_float_digits: "3",
  bytea_output: "hex",
  standard_conforming_strings: "on",
  // These keep the order of rows the same when a query is run again.
  synchronize_seqscans: "off",
  max_parallel_workers_per_gather: "0",
  // A role's limits are meant for an application's requests. pg_dump turns them off too.
  statement_timeout: "0",
  lock_timeout: "0",
  idle_in_transaction_session_timeout: "0",
  transaction_timeout: "0",
};

const CLOSE_TIMEOUT_MS = 1000;

export interface ConnectOptions extends Purpose {
  /** An abort closes the connection, so that a waiting call ends. */
  readonly signal?: AbortSignal;
  readonly logger?: Logger;
}

/**
 * One connection. Make one call at a time. Every error is a `ConnectorError` that names the server.
 * No setting or statement outlives a transaction, because a pooler may then give the session to another client.
 */
export class Connection {
  isInTransaction = false;
  private failure: ConnectorError | undefined;
  private readonly watchdog: Watchdog;
  private readonly abort = (): void => void this.client.connection.stream.destroy();

  private constructor(
    readonly client: pg.Client,
    readonly address: Address,
    private readonly options: ConnectOptions,
  ) {
    options.signal?.addEventListener("abort", this.abort);
    this.watchdog = new Watchdog(client.connection.stream as Socket, address, options.logger, (error) => {
      this.failure = error;
      this.abort();
    });
  }

  static async open(address: Address, options: ConnectOptions = {}): Promise<Connection> {
    const client = await logIn(address, options).catch((error: unknown) => {
      throw explain(error, `Connecting to PostgreSQL at ${address.host}:${address.port}`);
    });
    return new Connection(client, address, options).orClose(async (connection) => {
      options.signal?.throwIfAborted();
      // No pooler shares a replication session, and its commands cannot run in a transaction.
      if (options.isReplication) await connection.applySettings("", false);
      return connection;
    });
  }

  get database(): string {
    return this.client.database as string;
  }

  get isClosed(): boolean {
    return this.client.connection.stream.destroyed;
  }

  /** Runs in the open transaction, or else in a transaction of its own. */
  query<Row extends object>(text: string, values?: readonly unknown[]): Promise<Row[]> {
    return this.transaction(() => this.send<Row>(text, values));
  }

  /** For a query that always returns one row. */
  async one<Row extends object>(text: string, values?: readonly unknown[]): Promise<Row> {
    return (await this.query<Row>(text, values))[0] as Row;
  }

  /** Starts no transaction. Of several statements, it returns the rows of the last. */
  async send<Row extends object>(text: string, values?: readonly unknown[]): Promise<Row[]> {
    const results = await this.watch(this.client.query<Row>(text, values && [...values]));
    return [results].flat().at(-1)?.rows ?? [];
  }

  /** Explains a request's error, and ends the request if the connection goes silent. */
  watch<T>(request: Promise<T>): Promise<T> {
    return this.watchdog.watch(request).catch((error: unknown) => {
      const { host, port, rowSecurityAdvice } = this.address;
      if (this.options.signal?.aborted) throw this.options.signal.reason;
      throw this.failure ?? explain(error, `A request to PostgreSQL at ${host}:${port}`, rowSecurityAdvice);
    });
  }

  async begin(statement = "BEGIN"): Promise<void> {
    await this.applySettings(`${statement}; `, true);
    this.isInTransaction = true;
  }

  /** All reads until `end` see one moment: that of the exported snapshot, if one is given. */
  beginReading(snapshot?: string): Promise<void> {
    const imported = snapshot === undefined ? "" : `; SET TRANSACTION SNAPSHOT ${this.client.escapeLiteral(snapshot)}`;
    return this.begin(`BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY${imported}`);
  }

  async end(statement = "COMMIT"): Promise<void> {
    await this.send(statement);
    this.isInTransaction = false;
    this.watchdog.backend = undefined;
  }

  /** Joins the open transaction, or else has one of its own. */
  transaction<T>(work: () => Promise<T>): Promise<T> {
    return this.isInTransaction ? work() : this.atomically(work);
  }

  /** If the work fails, it is undone, and an open transaction can go on. */
  async atomically<T>(work: () => Promise<T>): Promise<T> {
    const isNested = this.isInTransaction;
    await (isNested ? this.send("SAVEPOINT request") : this.begin());
    try {
      const result = await work();
      await (isNested ? this.send("RELEASE request") : this.end());
      return result;
    } catch (error) {
      // If this fails too, the connection is lost, and the first error says why.
      await Promise.allSettled([isNested ? this.send("ROLLBACK TO request; RELEASE request") : this.end("ROLLBACK")]);
      throw error;
    }
  }

  /** Builds something that will own this connection, and closes the connection if that fails. */
  async orClose<T>(build: (connection: Connection) => Promise<T>): Promise<T> {
    try {
      return await build(this);
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    this.watchdog.stop();
    this.options.signal?.removeEventListener("abort", this.abort);
    // A server that has stopped answering would never confirm the end.
    const ended = this.client.end();
    this.client.connection.stream.end(this.abort);
    const limit = setTimeout(this.abort, CLOSE_TIMEOUT_MS);
    await ended.finally(() => clearTimeout(limit));
  }

  private async applySettings(before: string, isLocal: boolean): Promise<void> {
    const { parameters, rowSecurityAdvice, keepsTimeZone } = this.address;
    const settings = {
      ...SETTINGS,
      // A value such as a tstzrange is passed on as text, which must be the same on every server.
      ...(!keepsTimeZone && { TimeZone: "UTC" }),
      // A policy would silently hide rows. With "off", the server reports it instead.
      row_security: rowSecurityAdvice ? "off" : "on",
      ...(parameters.currentSchema && { search_path: parameters.currentSchema }),
    };
    const pairs = Object.entries(settings).map(([name, value]) => `('${name}', ${this.client.escapeLiteral(value)})`);
    // With synchronous_commit = off, the server would acknowledge rows that a crash can still lose.
    const [backend] = await this.send<Backend>(
      `${before}SELECT count(set_config(name, value, ${isLocal})), ${BACKEND_COLUMNS}
       FROM (VALUES ${pairs}, ('synchronous_commit', regexp_replace(current_setting('synchronous_commit'), '^off$', 'local')))
       AS wanted (name, value) WHERE current_setting(name, true) IS NOT NULL`,
    );
    this.watchdog.backend = backend;
  }
}

/** Each statement has its own transaction. */
export async function withSession<T>(
  address: Address,
  { signal, logger }: Context,
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  const connection = await Connection.open(address, { signal, logger });
  return use(connection).finally(() => connection.close());
}

/** All statements share one transaction. */
export function withConnection<T>(
  address: Address,
  context: Context,
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  return withSession(address, context, (connection) => connection.transaction(() => use(connection)));
}
