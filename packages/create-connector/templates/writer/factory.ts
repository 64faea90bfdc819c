import { defineSink } from "@outfall/connector-api";
import { acmeOptions } from "./config.ts";
import { createWriter } from "./writer.ts";

export const acmeSink = defineSink({
  name: "Acme",
  description: "Writes each batch of rows to a JSON Lines file.",
  options: acmeOptions,
  contract: {
    model: "append",
    delivery: "at-least-once",
    primaryKey: "ignored",
    rowKinds: { INSERT: "write", UPDATE_BEFORE: "reject", UPDATE_AFTER: "reject", DELETE: "reject" },
    schemaChanges: "reject",
  },
  createWriter,
});
