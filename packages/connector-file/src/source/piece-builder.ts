import type { BadRecord, BatchOrigin, Row, RowKind } from "@outfall/connector-api";
import type { InputFile } from "./files.ts";
import type { FilePosition, Piece } from "./format.ts";
import type { Misfit } from "./row-reader.ts";

/** Gathers the rows and bad records of one piece. */
export class PieceBuilder {
  private readonly rows: Row[] = [];
  private readonly numbers: number[] = [];
  private kinds: RowKind[] | undefined;

  constructor(
    private readonly file: InputFile,
    private readonly unit: BatchOrigin["unit"] = "line",
    private readonly badRecords: BadRecord[] = [],
  ) {}

  get size(): number {
    return this.rows.length + this.badRecords.length;
  }

  add(number: number, result: Row | Misfit, kind: RowKind = "INSERT"): void {
    if ("reason" in result) {
      this.badRecords.push({ ...result, number, kind });
      return;
    }
    if (kind !== "INSERT") this.kinds ??= this.rows.map(() => "INSERT");
    this.kinds?.push(kind);
    this.rows.push(result);
    this.numbers.push(number);
  }

  finish(position: FilePosition): Piece {
    const { rows, kinds, numbers, unit, file } = this;
    const badRecords = this.badRecords.sort((a, b) => a.number - b.number);
    return { type: "rows", batch: { rows, kinds, origin: { source: file.path, unit, numbers } }, badRecords, position };
  }
}
