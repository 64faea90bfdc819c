import { testSource } from "@outfall/connector-testkit";
import { fakeSource } from "./index.ts";

const fields = { id: "bigint", at: "timestamp", price: "decimal(9, 2)", tags: "map<string, array<int>>", v: "bytes" };

testSource(fakeSource, {
  createInput: () => ({ options: { schema: { fields }, "row.num": 4500, "split.num": 2 }, rows: 4500 }),
});
