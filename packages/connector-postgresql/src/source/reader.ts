import {
  ConnectorError,
  type ReaderContext,
  type SourceEvent,
  type SourceReader,
  type Split,
  type Table,
  tableId,
} from "@outfall/connector-api";
import { formatType } from "@outfall/connector-api/values";
import { quoteName } from "../codecs/names.ts";
import { asPlanned, toDataType } from "../codecs/types.ts";
import type { PgColumn } from "../server/catalog.ts";
import { Connection } from "../server/connection.ts";
import { type InputOptions, inputsOf, type JdbcSourceOptions, sourceAddress } from "./config.ts";
import { describeInput, type Input } from "./input.ts";
import { type Bind, hasSameRows, type ScanPosition, scanRows } from "./scan.ts";
import { beginInSnapshot, changedSinceRead } from "./snapshot.ts";
import type { RangeSplit } from "./splits.ts";

export class JdbcReader implements SourceReader<RangeSplit, ScanPosition> {
  private connection: Connection | undefined;
  private readonly inputs = new Map<number, Input>();

  constructor(
    private readonly options: JdbcSourceOptions,
    private readonly context: ReaderContext,
  ) {}

  async *read(
    { id, data, isEnded }: Split<RangeSplit>,
    position?: ScanPosition,
  ): AsyncGenerator<SourceEvent<ScanPosition>> {
    const { options, context } = this;
    if (isEnded && !options.shared_snapshot) return;
    const connection = await this.connect();
    const { input: given, path } = inputsOf(options)[data.inputIndex] as ReturnType<typeof inputsOf>[number];
    const input =
      this.inputs.get(data.inputIndex) ?? (await describeInput(connection, given, options.where_condition, path));
    this.inputs.set(data.inputIndex, input);
    const table = context.tables[data.inputIndex] as Table;
    const columns = plannedColumns(table, input, id);
    const partition = columns.find(({ name }) => name === data.column);
    const scan = {
      name: id,
      from: input.from,
      columns,
      key: input.key,
      keepsTimeZone: Boolean(
        !input.stored ||
          input.stored.kind === "v" ||
          (options.where_condition ?? given.partition_lower_bound ?? given.partition_upper_bound),
      ),
      conditions: (bind: Bind) => (partition ? rangeConditions(partition, data, given, bind) : []),
      maxBatchRows: options.fetch_size,
      changedError: isEnded ? changedSinceRead : undefined,
    };
    if (position && (position.key?.length ?? 0) !== input.key.length) throw changed(`The primary key of ${id}`);
    if (position && options.shared_snapshot && !(await hasSameRows(connection, scan, position)))
      throw changedSinceRead(id);
    for await (const event of scanRows(connection, scan, position))
      yield { type: "rows", tableId: tableId(table), ...event };
  }

  /** The open transaction would hold back VACUUM. */
  end(): Promise<void> {
    return this.close();
  }

  async close(): Promise<void> {
    await this.connection?.close();
  }

  private async connect(): Promise<Connection> {
    if (this.connection) return this.connection;
    this.connection = await Connection.open(sourceAddress(this.options), this.context);
    await beginInSnapshot(this.connection, this.context.shared as string | undefined);
    return this.connection;
  }
}

/** A run reads the columns that it began with, even if the table has gained some. */
function plannedColumns(table: Table, { columns }: Input, id: string): PgColumn[] {
  return table.columns.map(({ name, type }) => {
    const found = columns.find((other) => other.name === name);
    const column = found && asPlanned(found, type);
    if (column && formatType(toDataType(column.type)) === formatType(type)) return column;
    throw changed(`The column "${name}" of ${id}`);
  });
}

function changed(subject: string): ConnectorError {
  const message = `${subject} has changed since the run began. Run the job again without --resume.`;
  return new ConnectorError(message, { resumable: false });
}

function rangeConditions(column: PgColumn, { from, to }: RangeSplit, given: InputOptions, bind: Bind): string[] {
  const name = quoteName(column.name);
  const compare = (operator: string, text: string | undefined): string[] =>
    text === undefined ? [] : [`${name} ${operator} ${bind(column, text)}`];
  return [
    ...compare(">=", from),
    ...compare("<", to).map((condition) => (from === undefined ? `(${condition} OR ${name} IS NULL)` : condition)),
    ...compare(">=", given.partition_lower_bound),
    ...compare("<=", given.partition_upper_bound),
  ];
}
