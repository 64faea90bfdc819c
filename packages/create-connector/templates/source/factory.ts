import { defineSource } from "@outfall/connector-api";
import { acmeOptions } from "./config.ts";
import { createReader, TABLE } from "./reader.ts";

export const acmeSource = defineSource({
  name: "Acme",
  description: "Reads the names and sizes of the files in some folders.",
  options: acmeOptions,
  plan: ({ folders }) => ({
    tables: [TABLE],
    splits: [...new Set(folders)].map((folder) => ({ id: folder, data: { folder } })),
  }),
  createReader,
});
