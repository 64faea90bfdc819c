import { defineOptions, z } from "@outfall/connector-api";
import { defineTableTransform } from "./mapping/per-table.ts";
import { adding, passing } from "./mapping/projection.ts";
import { namePairs } from "./syntax/name-pairs.ts";

export const copyTransform = defineTableTransform({
  name: "Copy",
  description: "Copies columns under new names.",
  rule: defineOptions(
    {
      fields: namePairs.optional().describe("The copies to add, each written as new_name = column."),
      src_field: z.string().optional().describe("A single column to copy. Use it instead of fields."),
      dest_field: z.string().optional().describe("The name of the copy of src_field."),
    },
    { exclusive: [["fields", "src_field"]], bundled: [["src_field", "dest_field"]] },
  ),
  compile({ fields, src_field = "", dest_field = "" }, input) {
    const copies = fields?.map(([name, from]) => passing(input.require(from, ["fields", name]), name));
    return adding(input, copies ?? [passing(input.require(src_field, ["src_field"]), dest_field)]);
  },
});
