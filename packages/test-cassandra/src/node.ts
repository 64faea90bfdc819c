import type { Address } from "./client.ts";

export interface NodeOptions {
  /** By default, any free port. */
  readonly port?: number;
  readonly heapMiB?: number;
  /** Syncs the commit log before each acknowledgement, so that a killed node loses nothing. */
  readonly durable?: boolean;
}

/** A Cassandra 5 that requires a login. `stop` deletes all its data. */
export interface CassandraNode {
  readonly address: Address;
  /** What the server has logged so far. */
  log(): string;
  /** Kills the server and starts it again on the same data and port. Resolves when it is ready. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

/** A node that has been launched, and may not accept logins yet. */
export interface LaunchedNode extends CassandraNode {
  hasExited(): boolean;
}

export const CASSANDRA_VERSION = "5.0.9";
export const FAST_START_FLAGS = [
  "-Dcassandra.skip_wait_for_gossip_to_settle=0",
  "-Dcassandra.ring_delay_ms=1000",
  "-Dcassandra.superuser_setup_delay_ms=0",
];
