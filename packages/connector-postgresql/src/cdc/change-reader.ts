import { ConnectorError, type Logger, type RowKind, type SourceEvent } from "@outfall/connector-api";
import { type CatalogTable, type PgColumn, withTypes } from "../server/catalog.ts";
import type { Connection } from "../server/connection.ts";
import type { DecodedRow } from "../source/bad-record.ts";
import { ChangeBatch, oldTupleDecoder, type TupleDecoder, tupleDecoder } from "./change-batch.ts";
import type { CdcOptions } from "./config.ts";
import { type Message, type Relation, type RowChange, UNCHANGED } from "./pgoutput.ts";
import type { CdcPosition } from "./position.ts";
import { dropStatement } from "./slot.ts";
import { StreamProgress } from "./stream-progress.ts";
import { changesOldRows, type TableState } from "./table-state.ts";
import { fullIdentityAdvice } from "./tables.ts";
import { fillUnchanged } from "./unchanged-values.ts";
import { Visibility } from "./visibility.ts";

const MAX_FETCHED_BYTES = 1024 * 1024;

export type CdcEvent = SourceEvent<CdcPosition>;

/** How to read the tuples of a table, until the server describes the table again. */
interface Layout {
  readonly stored: CatalogTable;
  readonly columns: readonly (PgColumn & { readonly isIdentity: boolean })[];
  readonly decode: TupleDecoder;
  readonly decodeOld: TupleDecoder;
}

/** Turns the messages of one replication stream into events. */
export class ChangeReader {
  private readonly progress: StreamProgress;
  private readonly visibility: Visibility;
  private readonly relations = new Map<number, Relation>();
  private readonly layouts = new Map<number, Layout>();
  private batch: ChangeBatch | undefined;
  private reportedLsn: string;

  constructor(
    private readonly connection: Connection,
    private readonly tables: ReadonlyMap<number, TableState>,
    start: CdcPosition,
    private readonly options: CdcOptions,
    private readonly logger: Logger,
  ) {
    this.progress = new StreamProgress(start);
    this.visibility = new Visibility(connection);
    this.reportedLsn = start.lsn;
  }

  /** If an event's position has `copy`, the caller must stop, copy that table, and start a new stream. */
  async *read(messages: readonly Message[]): AsyncGenerator<CdcEvent> {
    const { progress } = this;
    for (const message of messages) {
      if (message.type === "relation") {
        this.relations.set(message.oid, message);
        this.layouts.delete(message.oid);
      } else if (message.type === "truncate") {
        if (!progress.isRepeating) this.checkTruncate(message.oids);
        progress.countChange();
      } else if ("oid" in message) {
        const state = progress.isRepeating ? undefined : this.tables.get(message.oid);
        if (state && this.batch && (this.batch.tableId !== state.id || this.batch.fetchedBytes > MAX_FETCHED_BYTES))
          yield this.flush();
        if (state) await this.add(message, state, this.layouts.get(state.oid) ?? (yield* this.describe(state)));
        progress.countChange();
      } else progress.note(message);
    }
    // An event without rows lets the slot advance while the followed tables are quiet.
    if (this.batch || progress.position.lsn !== this.reportedLsn) yield this.flush();
  }

  private flush(): CdcEvent {
    const [first] = this.tables.values();
    const { batch = new ChangeBatch(first?.id ?? "") } = this;
    const { position } = this.progress;
    this.batch = undefined;
    this.reportedLsn = position.lsn;
    return { ...batch.toEvent(), position };
  }

  private async *describe(state: TableState): AsyncGenerator<CdcEvent, Layout> {
    const columns = await withTypes(this.connection, (this.relations.get(state.oid) as Relation).columns);
    if (this.batch) yield this.flush();
    const change = state.adopt(columns);
    if (change) await this.waitUntilVisible();
    const stored = await state.readStored(this.connection);
    const unsent = columns.find(
      ({ name, isIdentity }) => !isIdentity && state.table.primaryKey?.columns.includes(name),
    );
    if (unsent) {
      const message = `The replica identity of ${state.id} no longer has the key column "${unsent.name}".`;
      throw new ConnectorError(`${message} ${fullIdentityAdvice(stored)} Then drop the slot, and start a new run.`, {
        resumable: false,
      });
    }
    if (change) {
      const isCopied = changesOldRows(change, stored) && this.options["startup.mode"] === "initial";
      if (isCopied)
        this.logger.info(
          `A schema change may have given the rows of ${state.id} new values, so the table is copied again.`,
        );
      yield {
        type: "schema-change",
        change,
        position: { ...this.progress.position, ...(isCopied && { copy: { oids: [state.oid] } }) },
      };
    }
    const names = columns.map(({ name }) => name);
    const layout = {
      stored,
      columns,
      decode: tupleDecoder(state.table, names),
      decodeOld: oldTupleDecoder(state.table, names),
    };
    this.layouts.set(state.oid, layout);
    return layout;
  }

  private async add(change: RowChange, state: TableState, layout: Layout): Promise<void> {
    this.batch ??= new ChangeBatch(state.id);
    const halves = await this.halvesOf(change, layout, this.batch);
    this.batch.add(halves, state.table.columns, this.progress.rows + 1);
    this.progress.rows += halves.length;
  }

  private async halvesOf(
    { type, before, after }: RowChange,
    layout: Layout,
    batch: ChangeBatch,
  ): Promise<[RowKind, DecodedRow][]> {
    const { stored, columns, decode, decodeOld } = layout;
    // An update that keeps the key comes without an old row.
    const old = before ?? after?.map((text, index) => (columns[index]?.isIdentity ? text : null)) ?? [];
    if (!after) return [["DELETE", decodeOld(old)]];
    if (type === "insert") return [["INSERT", decode(after)]];

    const tuple = after.map((text, index) => (text === UNCHANGED ? (old[index] ?? text) : text));
    if (tuple.includes(UNCHANGED)) {
      await this.waitUntilVisible();
      const exists = await fillUnchanged(this.connection, tuple, stored, columns);
      // The later change will delete the new key, so only the old key needs a delete.
      if (!exists) return [["DELETE", decodeOld(old)]];
      for (const text of tuple) batch.fetchedBytes += (text as string | null)?.length ?? 0;
    }
    return [
      ["UPDATE_BEFORE", decodeOld(old)],
      ["UPDATE_AFTER", decode(tuple)],
    ];
  }

  private waitUntilVisible(): Promise<void> {
    return this.visibility.waitFor(this.progress.transaction?.xid as number);
  }

  private checkTruncate(oids: readonly number[]): void {
    for (const { id } of oids.flatMap((oid) => this.tables.get(oid) ?? [])) {
      if (this.options["debezium.skipped.operations"] !== "t") {
        throw new ConnectorError(
          `The table ${id} was truncated, and Outfall does not empty a target by itself. ` +
            `To follow the truncate, empty the target, run ${dropStatement(this.options["slot.name"])} and start a new run. ` +
            "To keep the target's rows instead, set debezium.skipped.operations = t on the source, and resume.",
        );
      }
      this.logger.warn(`A TRUNCATE of ${id} is skipped. The target keeps its rows.`);
    }
  }
}
