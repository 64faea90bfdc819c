import type { Context } from "@outfall/connector-api";
import type pg from "pg";
import type { Address } from "./address.ts";
import { explain } from "./errors.ts";
import { logIn, type Purpose } from "./login.ts";

/** The codecs depend on these settings. The last two keep the order of rows the same when a query is run again. */
const SETTINGS = `SET client_encoding = 'UTF8'; SET TimeZone = 'UTC'; SET DateStyle = 'ISO'; SET IntervalStyle = 'iso_8601';
  SET extra_float_digits = 3; SET bytea_output = 'hex'; SET standard_conforming_strings = on;
  SET synchronize_seqscans = off; SET max_parallel_workers_per_gather = 0`;

/** Otherwise the server would acknowledge rows that a crash can still lose. */
const DURABLE_COMMITS = `SELECT set_config('synchronous_commit', 'local', false)
  WHERE current_setting('synchronous_commit') = 'off'`;

export interface ConnectOptions extends Purpose {
  /** An abort closes the connection, so that a waiting call ends. */
  readonly signal?: AbortSignal;
}

/** One connection. Make one call at a time. Every error is a `ConnectorError` that names the server. */
export class Connection {
  private readonly abort = (): void => void this.client.connection.stream.destroy();

  private constructor(
    readonly client: pg.Client,
    private readonly server: string,
    private readonly signal?: AbortSignal,
  ) {
    signal?.addEventListener("abort", this.abort);
  }

  static async open(address: Address, options: ConnectOptions = {}): Promise<Connection> {
    const server = `${address.host}:${address.port}`;
    const client = await logIn(address, options).catch((error: unknown) => {
      throw explain(error, `Connecting to PostgreSQL at ${server}`);
    });
    return new Connection(client, server, options.signal).orClose(async (connection) => {
      options.signal?.throwIfAborted();
      await connection.query(`${SETTINGS}; ${DURABLE_COMMITS}`);
      const { currentSchema } = address.parameters;
      if (currentSchema) await connection.query("SELECT set_config('search_path', $1, false)", [currentSchema]);
      return connection;
    });
  }

  get database(): string {
    return this.client.database as string;
  }

  async query<Row extends object>(text: string, values?: readonly unknown[]): Promise<Row[]> {
    try {
      return (await this.client.query<Row>(text, values && [...values])).rows;
    } catch (error) {
      throw this.explain(error);
    }
  }

  /** For a query that always returns one row. */
  async one<Row extends object>(text: string, values?: readonly unknown[]): Promise<Row> {
    return (await this.query<Row>(text, values))[0] as Row;
  }

  explain(error: unknown): unknown {
    return this.signal?.aborted ? this.signal.reason : explain(error, `A request to PostgreSQL at ${this.server}`);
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
    this.signal?.removeEventListener("abort", this.abort);
    // A server that has stopped answering would never confirm the end.
    const ended = this.client.end();
    this.client.connection.stream.end(this.abort);
    await ended;
  }
}

export async function withConnection<T>(
  address: Address,
  { signal }: Pick<Context, "signal">,
  use: (connection: Connection) => Promise<T>,
): Promise<T> {
  const connection = await Connection.open(address, { signal });
  return use(connection).finally(() => connection.close());
}
