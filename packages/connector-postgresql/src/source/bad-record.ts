import { type BadRecord, type Field, isValueError, type Row, type Value } from "@outfall/connector-api";

export type DecodedRow = Row | Omit<BadRecord, "number">;

/** Decodes each cell. If one does not fit its type, the result is a bad record that has that cell as its text. */
export function decodeRow(
  fields: readonly Field[],
  decode: (index: number) => Value,
  textOf: (index: number) => string,
): DecodedRow {
  const row: Value[] = [];
  let bad: { column?: string; reason: string; fields: Field[] } | undefined;
  for (let index = 0; index < fields.length; index++) {
    try {
      row.push(decode(index));
    } catch (error) {
      if (!isValueError(error)) throw error;
      const { name } = fields[index] as Field;
      bad ??= { column: name, reason: error.message, fields: [...fields] };
      bad.fields[index] = { name, type: { kind: "string" } };
      row.push(textOf(index));
    }
  }
  return bad ? { column: bad.column, reason: bad.reason, values: { fields: bad.fields, row } } : row;
}
