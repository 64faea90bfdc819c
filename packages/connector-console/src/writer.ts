import { setTimeout as sleep } from "node:timers/promises";
import type { Row, RowBatch, RowKind, SchemaChange, SinkWriter, Table, WriterContext } from "@outfall/connector-api";
import { escapeControls, tableId } from "@outfall/connector-api";
import { formatType } from "@outfall/connector-api/values";
import type { ConsoleOptions } from "./config.ts";
import { formatRow } from "./format.ts";

const UNNAMED_TABLE_ID = "-1";

export class ConsoleWriter implements SinkWriter {
  private table: Table;
  private rowIndex = 0;

  private constructor(
    private readonly options: ConsoleOptions,
    private readonly context: WriterContext,
  ) {
    this.table = context.table;
  }

  static async open(options: ConsoleOptions, context: WriterContext): Promise<ConsoleWriter> {
    await context.print(rowTypeLine("output rowType", context.table));
    return new ConsoleWriter(options, context);
  }

  async write({ rows, kinds }: RowBatch): Promise<void> {
    const delay = this.options["log.print.delay.ms"];
    const id = tableId(this.table) || UNNAMED_TABLE_ID;
    const lines = rows.map((row, index) => this.rowLine(id, row, kinds?.[index] ?? "INSERT"));
    if (delay === 0) return this.context.print(lines.join(""));
    for (const line of lines) {
      await this.context.print(line);
      await sleep(delay, undefined, { signal: this.context.signal });
    }
  }

  /** There is nothing to flush, because `write` waits until its lines are printed. */
  prepareCommit(): undefined {}

  applySchemaChange({ before, after }: SchemaChange): Promise<void> {
    this.table = after;
    return this.context.print(
      rowTypeLine("changed rowType before", before) + rowTypeLine("changed rowType after", after),
    );
  }

  private rowLine(id: string, row: Row, kind: RowKind): string {
    if (!this.options["log.print.data"] || row.length === 0) return "";
    this.rowIndex++;
    const writer = `subtaskIndex=${this.context.subtaskIndex}  rowIndex=${this.rowIndex}`;
    const header = `SeaTunnelRow#tableId=${id} SeaTunnelRow#kind=${kind}`;
    return `${escapeControls(`${writer}:  ${header} : ${formatRow(this.table.columns, row)}`)}\n`;
  }
}

function rowTypeLine(label: string, { columns }: Table): string {
  const rowType = columns.map(({ name, type }) => `${name}<${formatType(type)}>`).join(", ");
  return `${label}: ${escapeControls(rowType)}\n`;
}
