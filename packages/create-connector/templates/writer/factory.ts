import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { appendOnly, batchingWriter, defineSink, jsonWriter, makeDirectory, replaceFile } from "@outfall/connector-api";
import { acmeOptions } from "./config.ts";

export const acmeSink = defineSink({
  name: "Acme",
  description: "Writes rows to JSON Lines files.",
  options: acmeOptions,
  contract: appendOnly(),
  async createWriter({ path }, context) {
    await makeDirectory(path);
    const toJson = jsonWriter({ kind: "row", fields: context.table.columns });
    return batchingWriter(context, {
      encode: ({ row }) => `${toJson(row)}\n`,
      send: (lines) => replaceFile(join(path, `${randomUUID()}.jsonl`), lines.join("")),
    });
  },
});
