import { defineOptions } from "@outfall/connector-api";
import { defineTableTransform } from "./mapping/per-table.ts";
import { passing, project } from "./mapping/projection.ts";
import { namePairs } from "./syntax/name-pairs.ts";

export const fieldMapperTransform = defineTableTransform({
  name: "FieldMapper",
  description: "Chooses, orders and renames columns.",
  rule: defineOptions({ field_mapper: namePairs.describe("The columns to keep, in order: column = new_name.") }),
  compile({ field_mapper }, input) {
    const outputs = field_mapper.flatMap(([name, newName]) => {
      const column = input.find(name, ["field_mapper", name]);
      return column ? passing(column, newName) : [];
    });
    return project(input, outputs);
  },
});
