import { defineSink } from "@outfall/connector-api";
import { createCommitter } from "./committer.ts";
import { acmeOptions } from "./config.ts";
import { createWriter } from "./writer.ts";

export const acmeSink = defineSink({
  name: "Acme",
  description: "Writes JSON Lines files, which appear at each checkpoint.",
  options: acmeOptions,
  contract: {
    model: "append",
    delivery: "exactly-once",
    primaryKey: "ignored",
    rowKinds: { INSERT: "write", UPDATE_BEFORE: "reject", UPDATE_AFTER: "reject", DELETE: "reject" },
    schemaChanges: "reject",
  },
  createWriter,
  createCommitter,
});
