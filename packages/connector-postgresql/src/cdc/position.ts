import type { ScanPosition } from "../source/scan.ts";

/** Stored in checkpoints. */
export interface CdcSplit {
  /** The id of each table, in the order of the plan. */
  readonly oids: readonly number[];
}

/** Stored in checkpoints. */
export interface CdcPosition {
  /** Every transaction that was committed before this position is read. */
  readonly lsn: string;
  /** A later transaction, by the position of its commit, of which some changes are read. */
  readonly partial?: { readonly commitLsn: string; readonly changes: number };
  /** The tables to copy before the stream continues, and how far the first is copied. */
  readonly copy?: { readonly oids: readonly number[]; readonly scan?: ScanPosition };
  /** How many rows the stream has given. It numbers them for messages about bad rows. */
  readonly rows: number;
}
