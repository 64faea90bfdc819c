import { defineOptions } from "@outfall/connector-api";
import { namePairs } from "./shared/name-pairs.ts";
import { defineTableTransform } from "./shared/per-table.ts";
import { passing, project } from "./shared/projection.ts";

export const fieldMapperTransform = defineTableTransform({
  name: "FieldMapper",
  description: "Chooses, orders and renames columns.",
  rule: defineOptions({ field_mapper: namePairs.describe("Each column to keep, in order, as column = new_name.") }),
  compile({ field_mapper }, input) {
    const outputs = field_mapper.flatMap(([name, newName]) => {
      const column = input.find(name, ["field_mapper", name]);
      return column ? passing(column, newName) : [];
    });
    return project(input, outputs);
  },
});
