import { setTimeout as sleep } from "node:timers/promises";
import {
  defineOptions,
  defineSource,
  type RowKind,
  type RowsEvent,
  type SchemaChange,
  type SchemaChangeEvent,
  type Source,
  type Table,
  tableId,
} from "@outfall/connector-api";
import type { InputRow } from "./fixture.ts";

export const POLL_MS = 2;

/** A check's input. It grows while a job reads it, and a resumed job reads it again from its checkpoint. */
export class Feed {
  private readonly logs: (RowsEvent | SchemaChangeEvent)[][];
  /** For each split, how many of its events the current job has passed on. */
  private taken: number[] = [];
  private isEnded = false;

  constructor(
    private readonly table: Table,
    readonly splits: number,
  ) {
    this.logs = Array.from({ length: splits }, () => []);
  }

  get isTaken(): boolean {
    return this.logs.every((log, split) => this.taken[split] === log.length);
  }

  /** Distributes the rows to the splits. Each split gets one event, so no checkpoint can divide its rows. */
  add(rows: readonly InputRow[]): void {
    const hasKinds = rows.some(({ kind }) => kind !== undefined);
    for (const [split, log] of this.logs.entries()) {
      const own = rows.filter((_, index) => index % this.splits === split);
      const batch = {
        rows: own.map(({ id, name, extra }) => (extra === undefined ? [id, name] : [id, name, extra])),
        kinds: hasKinds ? own.map(({ kind }): RowKind => kind ?? "INSERT") : undefined,
      };
      log.push({ type: "rows", tableId: tableId(this.table), batch });
    }
  }

  addUnreadableRecord(): void {
    const badRecords = [{ number: 0, reason: "the test kit cannot read it", text: "?" }];
    this.logs[0]?.push({ type: "rows", tableId: tableId(this.table), batch: { rows: [] }, badRecords });
  }

  addChange(change: SchemaChange): void {
    this.logs[0]?.push({ type: "schema-change", change });
  }

  end(): void {
    this.isEnded = true;
  }

  /** The source of one job. Its readers fail once `crash` has aborted. */
  source(crash: AbortSignal): Source<object, number, number> {
    const feed = this;
    const taken: number[] = [];
    this.taken = taken;
    return defineSource({
      name: "testkit",
      description: "The rows of a check.",
      options: defineOptions({}),
      plan: () => ({ tables: [this.table], splits: this.logs.map((_, data) => ({ id: `split ${data}`, data })) }),
      createReader: (_, { signal }) => ({
        async *read({ data: split }, from = 0) {
          for (let position = from; ; ) {
            crash.throwIfAborted();
            taken[split] = position;
            const event = feed.logs[split]?.[position];
            if (event) yield { ...event, position: ++position };
            else if (feed.isEnded) return;
            else await sleep(POLL_MS, undefined, { signal });
          }
        },
      }),
    });
  }
}
