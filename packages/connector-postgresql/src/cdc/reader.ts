import {
  ConnectorError,
  type ReaderContext,
  retry,
  type SourceReader,
  type Split,
  type Table,
  tableId,
} from "@outfall/connector-api";
import type { CatalogTable } from "../server/catalog.ts";
import { Connection, type ConnectOptions } from "../server/connection.ts";
import { scanRows } from "../source/scan.ts";
import { type CdcEvent, ChangeReader } from "./change-reader.ts";
import { type CdcOptions, cdcAddress, publicationOf } from "./config.ts";
import { parseLsn } from "./lsn.ts";
import type { CdcPosition, CdcSplit } from "./position.ts";
import { findUnpublished, publish } from "./publication.ts";
import { ReplicationStream } from "./replication-stream.ts";
import { createSlot, dropStatement, readSlot, requireChangesFrom, requireIdle, type Slot } from "./slot.ts";
import { TableState } from "./table-state.ts";
import { replicatedColumns } from "./tables.ts";

const BEGIN_COPY = "BEGIN ISOLATION LEVEL REPEATABLE READ, READ ONLY";
/** About 3 seconds. */
const SLOT_ATTEMPTS = 6;
const TABLE_CHECK_MS = 5000;

/**
 * Copies the tables, and then streams their changes.
 *
 * A new slot comes with a snapshot of the exact moment at which its changes begin. After a crash that snapshot is gone,
 * and the rest is copied from a newer one. The stream then repeats some changes that the copy already has. Each key still
 * ends with its last change, so the target becomes right. For the same reason a new run keeps an existing slot: the slot
 * has the deletes for rows that an earlier run may have written.
 */
export class CdcReader implements SourceReader<CdcSplit, CdcPosition> {
  private connection!: Connection;
  private stream: ReplicationStream | undefined;
  private tables: ReadonlyMap<number, TableState> = new Map();
  /** The position of the last checkpoint. The slot never passes it. */
  private confirmed = 0n;
  private isInSnapshot = false;

  constructor(
    private readonly options: CdcOptions,
    private readonly context: ReaderContext,
  ) {}

  async *read({ data: { oids } }: Split<CdcSplit>, start?: CdcPosition): AsyncGenerator<CdcEvent> {
    const { signal, tables } = this.context;
    this.tables = new Map(oids.map((oid, index) => [oid, new TableState(oid, tables[index] as Table)]));
    this.connection = await this.connect({ signal });
    // A policy would silently hide rows from the copy. With this setting, the server reports it instead.
    await this.connection.query("SET row_security = off");
    let position = start ? await this.resume(start) : await this.begin(oids);
    this.confirmed = parseLsn(position.lsn);
    yield this.moveTo(position);
    for (;;) {
      if (position.copy) position = yield* this.copy(position);
      position = yield* this.follow(position);
    }
  }

  committed(_: Split<CdcSplit>, { lsn }: CdcPosition): void {
    this.confirmed = parseLsn(lsn);
    this.stream?.confirm(this.confirmed);
  }

  async close(): Promise<void> {
    await Promise.all([this.stream?.close(), this.connection?.close()]);
  }

  private get slotName(): string {
    return this.options["slot.name"];
  }

  private connect(purpose: ConnectOptions): Promise<Connection> {
    const attempts = 1 + this.options["connect.max-retries"];
    return retry(() => Connection.open(cdcAddress(this.options), purpose), this.context, {
      attempts,
      firstDelayMs: 500,
    });
  }

  private idleSlot(): Promise<Slot | undefined> {
    const read = async (): Promise<Slot | undefined> => {
      const slot = await readSlot(this.connection, this.slotName);
      if (slot) requireIdle(slot, this.slotName);
      return slot;
    };
    return retry(read, this.context, {
      attempts: SLOT_ATTEMPTS,
      onRetry: () => this.context.logger.debug("The slot is in use."),
    });
  }

  private async readAllStored(): Promise<CatalogTable[]> {
    const all = [];
    for (const state of this.tables.values()) all.push(await state.readStored(this.connection));
    return all;
  }

  private moveTo(position: CdcPosition): CdcEvent {
    const [first] = this.tables.values();
    return { type: "rows", tableId: first?.id ?? "", batch: { rows: [] }, position };
  }

  private async begin(oids: readonly number[]): Promise<CdcPosition> {
    const { connection, options, slotName } = this;
    const { logger, signal } = this.context;
    const copy = options["startup.mode"] === "initial" ? { copy: { oids } } : {};
    const slot = await this.idleSlot();
    await publish(
      connection,
      { name: publicationOf(options), hasSlot: slot !== undefined, logger },
      await this.readAllStored(),
    );
    if (slot?.confirmed) return { lsn: slot.confirmed, rows: 0, ...copy };

    logger.info(
      `Creating the replication slot "${slotName}". It keeps the server's log until you run: ${dropStatement(slotName)}`,
    );
    const replication = await this.connect({ signal, isReplication: true });
    try {
      const { lsn, snapshot } = await createSlot(replication, slotName);
      if (copy.copy)
        await connection.query(`${BEGIN_COPY}; SET TRANSACTION SNAPSHOT ${connection.client.escapeLiteral(snapshot)}`);
      this.isInSnapshot = copy.copy !== undefined;
      return { lsn, rows: 0, ...copy };
    } finally {
      await replication.close();
    }
  }

  private async resume(position: CdcPosition): Promise<CdcPosition> {
    requireChangesFrom(position.lsn, await this.idleSlot(), this.slotName);
    await this.requirePublished();
    return position;
  }

  /** The stream says nothing when a table is dropped, replaced or taken out of the publication. */
  private async requirePublished(): Promise<void> {
    const fail = (loss: string): never => {
      const advice = `Empty the target, drop the slot with ${dropStatement(this.slotName)} and run the job without --resume.`;
      throw new ConnectorError(`${loss}, so changes may be lost. ${advice}`, { resumable: false });
    };
    const tables = await this.readAllStored();
    for (const { oid, name, displayName } of tables) {
      const { id, table } = this.tables.get(oid) as TableState;
      if (tableId({ ...table, name }) !== id) fail(`The table ${id} was renamed to ${displayName}`);
    }
    const name = publicationOf(this.options);
    const missing = await findUnpublished(this.connection, name, tables);
    if (missing?.length === 0) return;
    fail(`The publication "${name}" ${missing ? `no longer has ${missing[0]?.displayName}` : "no longer exists"}`);
  }

  /** Returns the position after the copy. */
  private async *copy({ copy, ...after }: CdcPosition): AsyncGenerator<CdcEvent, CdcPosition> {
    const { connection, context } = this;
    const { oids = [], scan: start } = copy ?? {};
    const states = oids.map((oid) => this.tables.get(oid) as TableState);
    const names = (await this.readAllStored()).filter(({ oid }) => oids.includes(oid)).map(({ sql }) => sql);
    // Without the lock, an ALTER TABLE that rewrites a table would make it look empty in the snapshot.
    await connection.query(
      `${this.isInSnapshot ? "" : `${BEGIN_COPY}; `}LOCK TABLE ${names.join(", ")} IN ACCESS SHARE MODE`,
    );
    for (const [index, state] of states.entries()) {
      const stored = await state.readStored(connection);
      const left = { oids: oids.slice(index) };
      const change = state.adopt(replicatedColumns(stored));
      if (change) yield { type: "schema-change", change, position: { ...after, copy: left } };
      const columns = state.table.columns.flatMap(({ name }) =>
        stored.columns.filter((column) => column.name === name),
      );
      const key = stored.primaryKey.flatMap((name) => columns.filter((column) => column.name === name));
      const scan = {
        name: state.id,
        from: `${stored.kind === "p" ? "" : "ONLY "}${stored.sql} AS input`,
        columns,
        key: key.length === stored.primaryKey.length ? key : [],
        maxBatchRows: this.options["snapshot.fetch.size"],
        bytePath: context.bytePath,
      };
      // A table without a key has no order that lasts, so its copy starts again. So does one whose columns have changed.
      const isContinued = index === 0 && !change && start?.key?.length === scan.key.length;
      for await (const { position, ...event } of scanRows(connection, scan, isContinued ? start : undefined)) {
        yield { type: "rows", tableId: state.id, ...event, position: { ...after, copy: { ...left, scan: position } } };
      }
    }
    await connection.query("COMMIT");
    this.isInSnapshot = false;
    yield this.moveTo(after);
    return after;
  }

  /** Returns only if a table must be copied again. */
  private async *follow(start: CdcPosition): AsyncGenerator<CdcEvent, CdcPosition> {
    const { connection, options, slotName: slot } = this;
    const { logger, signal } = this.context;
    requireChangesFrom(start.lsn, await this.idleSlot(), slot);
    // This connection ignores the signal, so that it can still confirm the last checkpoint after a stop.
    const replication = await this.connect({ isReplication: true });
    const from = { slot, publication: publicationOf(options), start: parseLsn(start.lsn) };
    const stream = new ReplicationStream(replication, from, this.confirmed);
    this.stream = stream;
    logger.info(`Following changes from ${start.lsn}.`);
    const changes = new ChangeReader(connection, this.tables, start, options, logger);
    let checkedAt = performance.now();
    for await (const messages of stream.read(signal)) {
      if (performance.now() - checkedAt > TABLE_CHECK_MS) {
        await this.requirePublished();
        checkedAt = performance.now();
      }
      for await (const event of changes.read(messages)) {
        yield event;
        if (!event.position.copy) continue;
        this.stream = undefined;
        await stream.close();
        return event.position;
      }
    }
    throw new ConnectorError("PostgreSQL has ended the replication, probably because it is stopping.", {
      transient: true,
    });
  }
}
