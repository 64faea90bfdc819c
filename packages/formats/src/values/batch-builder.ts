import type { BadRecord, BatchOrigin, Row, RowKind } from "@outfall/connector-api";
import type { DecodedEvent, Input, InputPosition } from "../core/input.ts";

/** A bad record that has no line number yet. */
export type BadRow = Omit<BadRecord, "number">;

/** Collects the rows and the bad records of one batch. Add them in the order of the input. */
export class BatchBuilder {
  private readonly rows: Row[] = [];
  private readonly numbers: number[] = [];
  private readonly badRecords: BadRecord[] = [];
  private kinds: RowKind[] | undefined;

  constructor(
    private readonly input: Input,
    private readonly unit: BatchOrigin["unit"] = "line",
  ) {}

  add(number: number, result: Row | BadRow, kind: RowKind = "INSERT"): void {
    if ("reason" in result) {
      this.badRecords.push({ kind, ...result, number });
      return;
    }
    if (kind !== "INSERT") this.kinds ??= this.rows.map(() => "INSERT");
    this.kinds?.push(kind);
    this.rows.push(result);
    this.numbers.push(number);
  }

  finish(position: InputPosition): DecodedEvent {
    const { rows, kinds, numbers, badRecords, unit, input } = this;
    const origin = { source: input.name, unit, numbers };
    return { type: "rows", batch: { rows, kinds, origin }, badRecords, position };
  }
}
