import type { Value } from "@outfall/connector-api";
import { isJsonObject, jsonWriter } from "@outfall/connector-api/values";
import type { InputFormat } from "../core/input.ts";
import type { WriteOptions } from "../core/options.ts";
import { encodeCells, type OutputColumn, type OutputFormat } from "../core/output.ts";
import { loadCharsetEncoder } from "../text/charset.ts";
import { lineOutput } from "../text/line-output.ts";
import { lineRules, readRecords } from "../text/records.ts";
import { BatchBuilder } from "../values/batch-builder.ts";
import { loadPatterns } from "../values/date-pattern.ts";
import { inspectObjects, loadObjectReader, withJson } from "./objects.ts";

export const jsonLinesInput: InputFormat = {
  inspect: (input, options) => inspectObjects(input, options, (json) => objectsOf(json).find(isJsonObject)),
  splitPoints: async (input, options) => readRecords(input, options, lineRules(options)),

  async createDecoder(options, table) {
    const readerFor = await loadObjectReader(options, table);
    return {
      async *read(input, from, to) {
        const reader = readerFor(input);
        for await (const { records, end } of readRecords(input, options, lineRules(options), from, to)) {
          const batch = new BatchBuilder(input);
          for (const { text, line } of records) {
            const { bad } = withJson(text, (json) => {
              for (const object of objectsOf(json)) batch.add(line, reader.read(object));
            });
            if (bad) batch.add(line, bad);
          }
          yield batch.finish(end);
        }
      },
    };
  },
};

/** A line holds one row, or a list of rows. */
function objectsOf(json: unknown): unknown[] {
  return Array.isArray(json) ? json : [json];
}

export async function jsonLinesOutput(options: WriteOptions, columns: readonly OutputColumn[]): Promise<OutputFormat> {
  const patterns = await loadPatterns(options, "write");
  const charset = await loadCharsetEncoder(options.encoding);
  const encoders = columns.map(({ name, type }): ((value: Value) => string) => {
    const key = `${JSON.stringify(name)}:`;
    const write = jsonWriter(type, ({ kind }) => patterns[kind]?.format);
    return (value) => charset.check(key + write(value));
  });
  return {
    ...lineOutput(options, charset, "json"),
    encode: (row) => `{${encodeCells(row, columns, encoders).join(",")}}`,
  };
}
