import { formatLsn, parseLsn } from "./lsn.ts";
import type { Message } from "./pgoutput.ts";
import type { CdcPosition } from "./position.ts";

/** Tracks how far the stream is read. The server can restart only at a transaction, so changes within one are counted. */
export class StreamProgress {
  rows: number;
  /** The transaction that is being received, and how many of its changes have passed. */
  transaction: { readonly xid: number; readonly commitLsn: bigint; changes: number } | undefined;
  private lsn: bigint;
  private partial: { readonly commitLsn: bigint; readonly changes: number } | undefined;

  constructor({ lsn, partial, rows }: CdcPosition) {
    this.lsn = parseLsn(lsn);
    this.partial = partial && { ...partial, commitLsn: parseLsn(partial.commitLsn) };
    this.rows = rows;
  }

  get position(): CdcPosition {
    const { lsn, partial, rows } = this;
    return {
      lsn: formatLsn(lsn),
      rows,
      ...(partial && { partial: { ...partial, commitLsn: formatLsn(partial.commitLsn) } }),
    };
  }

  /** Whether the next change was read before a restart. */
  get isRepeating(): boolean {
    const { partial, transaction } = this;
    return (
      partial !== undefined && partial.commitLsn === transaction?.commitLsn && transaction.changes < partial.changes
    );
  }

  note(message: Message & { type: "begin" | "commit" | "keepalive" }): void {
    if (message.type === "begin") this.transaction = { ...message, changes: 0 };
    else if (message.type === "commit" || !this.transaction) {
      this.transaction = undefined;
      if (message.lsn > this.lsn) this.lsn = message.lsn;
      if (this.partial && this.partial.commitLsn < this.lsn) this.partial = undefined;
    }
  }

  /** Call this when a change is in a batch, or was skipped. */
  countChange(): void {
    const { transaction, isRepeating } = this;
    if (!transaction) throw new Error("The server sent a change outside a transaction.");
    transaction.changes++;
    if (!isRepeating) this.partial = { commitLsn: transaction.commitLsn, changes: transaction.changes };
  }
}
