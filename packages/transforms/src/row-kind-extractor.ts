import { defineOptions, optionError, type RowKind, z } from "@outfall/connector-api";
import { withParts } from "@outfall/connector-api/bytes";
import { defineTableTransform } from "./mapping/per-table.ts";
import { adding } from "./mapping/projection.ts";

const SHORT_NAMES: Readonly<Record<RowKind, string>> = {
  INSERT: "+I",
  UPDATE_BEFORE: "-U",
  UPDATE_AFTER: "+U",
  DELETE: "-D",
};

export const rowKindExtractorTransform = defineTableTransform({
  name: "RowKindExtractor",
  description: "Makes every change an insert, with its kind in a new column.",
  rule: defineOptions({
    custom_field_name: z.string().min(1).default("row_kind").describe("The name of the new column."),
    transform_type: z
      .enum(["SHORT", "FULL"])
      .default("SHORT")
      .describe("SHORT writes +I, -U, +U or -D. FULL writes INSERT, UPDATE_BEFORE, UPDATE_AFTER or DELETE."),
  }),
  compile({ custom_field_name: name, transform_type: spelling }, input) {
    if (input.columns.some((column) => column.name === name)) {
      const message = `The input has a column "${name}" already.`;
      const suggestion = 'Set "custom_field_name" to another name.';
      throw optionError("custom_field_name", message, suggestion);
    }
    const { table, apply } = adding(input, [
      {
        column: { name, type: { kind: "string" } },
        compute: (_, kind) => (spelling === "FULL" ? kind : SHORT_NAMES[kind]),
      },
    ]);
    return {
      table,
      apply: async (batch, reject) =>
        withParts(await apply(batch, reject), { kinds: batch.kinds?.map(() => "INSERT") }),
    };
  },
});
