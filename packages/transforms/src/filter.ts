import { defineOptions, z } from "@outfall/connector-api";
import type { InputColumn } from "./mapping/input.ts";
import { defineTableTransform } from "./mapping/per-table.ts";
import { passing, project } from "./mapping/projection.ts";

const names = z.array(z.string()).min(1).optional();

export const filterTransform = defineTableTransform({
  name: "Filter",
  description: "Keeps or drops columns.",
  rule: defineOptions(
    {
      include_fields: names.describe("The columns to keep, in this order."),
      exclude_fields: names.describe("The columns to drop."),
      fields: names.describe("The older name of include_fields."),
    },
    { exclusive: [["include_fields", "exclude_fields", "fields"]] },
  ),
  compile(rule, input) {
    const listed = (option: keyof typeof rule): InputColumn[] | undefined =>
      rule[option]?.flatMap((name, index) => input.find(name, [option, index]) ?? []);
    const excluded = listed("exclude_fields");
    const kept =
      listed("include_fields") ?? listed("fields") ?? input.columns.filter((column) => !excluded?.includes(column));
    return project(
      input,
      kept.map((column) => passing(column)),
    );
  },
});
