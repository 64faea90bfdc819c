import { appendOnly, defineSink } from "@outfall/connector-api";
import { createCommitter } from "./committer.ts";
import { acmeOptions } from "./config.ts";
import { createWriter } from "./writer.ts";

export const acmeSink = defineSink({
  name: "Acme",
  description: "Writes JSON Lines files, which appear at each checkpoint.",
  options: acmeOptions,
  contract: appendOnly({ delivery: "exactly-once" }),
  createWriter,
  createCommitter,
});
