import { jsonWriter, type Value } from "@outfall/connector-api";
import { loadPatterns } from "../../spelling/date-pattern.ts";
import type { FileSinkOptions } from "../config.ts";
import { encodeCells, type OutputColumn, type OutputFormat } from "../format.ts";
import { lineFiles, loadCharset } from "./lines.ts";

export async function jsonLines(
  options: FileSinkOptions,
  columns: readonly OutputColumn[],
): Promise<OutputFormat<string>> {
  const patterns = await loadPatterns(options, "write");
  const charset = await loadCharset(options.encoding);
  const encoders = columns.map(({ name, type }): ((value: Value) => string) => {
    const key = `${JSON.stringify(name)}:`;
    const write = jsonWriter(type, ({ kind }) => patterns[kind]?.format);
    return (value) => charset.check(key + write(value));
  });
  return {
    ...lineFiles(options, charset, "json"),
    encode: (row) => `{${encodeCells(row, columns, encoders).join(",")}}`,
  };
}
