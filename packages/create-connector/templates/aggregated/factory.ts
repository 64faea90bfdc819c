import { appendOnly, defineSink } from "@outfall/connector-api";
import { createAggregatedCommitter } from "./aggregated-committer.ts";
import { createCommitter } from "./committer.ts";
import { acmeOptions } from "./config.ts";
import { createWriter } from "./writer.ts";

export const acmeSink = defineSink({
  name: "Acme",
  description: "Writes JSON Lines files, and at each checkpoint a manifest that lists them.",
  options: acmeOptions,
  contract: appendOnly({ delivery: "exactly-once" }),
  createWriter,
  createCommitter,
  createAggregatedCommitter,
});
