import type { token } from "cassandra-driver";

/**
 * Sends requests to a cluster without encoding or decoding their values. Each call is one attempt, and throws the
 * errors that `errors.ts` classifies. `Retrier` in `cluster/retry.ts` retries failed requests.
 */
export interface CqlTransport {
  prepare(cql: string): Promise<PreparedStatement>;
  /** Sends a `batchFrame`. */
  batch(call: Call): void;
  /** Sends the `executeFrame` of a prepared SELECT. */
  execute(frame: Buffer, routing: Routing): Promise<Page>;
  /** Sends the `executeFrame` of a write. `isApplied` is false if its IF condition was not met. */
  modify(frame: Buffer, routing: Routing): Promise<{ isApplied: boolean; warnings: readonly string[] }>;
  /** Sends a `queryFrame`. */
  query(frame: Buffer, routing: Routing): Promise<Page>;
}

/**
 * A request to send. The transport later calls exactly one of the methods. They are callbacks because a load makes
 * a request for about ten rows, and promises would cost more than encoding those rows.
 */
export interface Call {
  readonly frame: Buffer;
  readonly routing: Routing;
  succeed(answer: Answer): void;
  fail(error: unknown): void;
}

export interface Answer {
  readonly warnings: readonly string[];
  /** Absent after a write. */
  readonly page?: Page;
}

/** Sends a request to the replicas of a token. Without a token, any node may get the request. */
export interface Routing {
  readonly keyspace?: string;
  readonly routingKey?: token.Token;
}

/** A column type as the driver parses it. Checkpoints store a digest of its JSON, so its shape must not change. */
export interface DriverType {
  readonly code: number;
  readonly info?: unknown;
}

export interface DriverColumn {
  readonly name: string;
  readonly type: DriverType;
}

export interface PreparedStatement {
  readonly id: Buffer;
  readonly parameters: readonly DriverColumn[];
  /** The parameters that form the partition key. Empty unless they form all of it. */
  readonly partitionKeyIndexes: readonly number[];
}

export interface Page {
  readonly keyspace?: string;
  readonly table?: string;
  readonly columns: readonly DriverColumn[];
  readonly rowCount: number;
  /** All cells of all rows, undecoded. `CellReader` reads them. */
  readonly cells: Buffer;
  /** Hexadecimal. Absent on the last page. */
  readonly pageState?: string;
  /** When the page arrived, in milliseconds since 1970. */
  readonly readAt: number;
}
