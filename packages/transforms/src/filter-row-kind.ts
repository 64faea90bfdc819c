import { defineOptions, filterBatch, ROW_KINDS, z } from "@outfall/connector-api";
import { defineTableTransform } from "./mapping/per-table.ts";

const kinds = z.array(z.enum(ROW_KINDS)).min(1).optional();

export const filterRowKindTransform = defineTableTransform({
  name: "FilterRowKind",
  description: "Keeps or drops rows by their kind.",
  rule: defineOptions(
    {
      include_kinds: kinds.describe("A list of the kinds to keep."),
      exclude_kinds: kinds.describe("A list of the kinds to drop."),
    },
    { exclusive: [["include_kinds", "exclude_kinds"]] },
  ),
  filtersByKind: true,
  compile({ include_kinds, exclude_kinds }, { table }) {
    const kept = new Set(include_kinds ?? ROW_KINDS.filter((kind) => !exclude_kinds?.includes(kind)));
    return { table, apply: (batch) => filterBatch(batch, (index) => kept.has(batch.kinds?.[index] ?? "INSERT")) };
  },
});
