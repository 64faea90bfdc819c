import type { Format } from "@outfall/formats/tabular";

export const excelFormat: Format = {
  traits: { needsRandomAccess: true, hasDateCells: true },
  readOptions: () => ["sheet_name", "field_delimiter", "null_format", "csv_use_header_line", "skip_header_row_number"],
  writeOptions: ["sheet_name"],
  input: async () => (await import("./reader.ts")).excelInput,
  output: async (options, columns) => (await import("./writer.ts")).excelOutput(options, columns),
};
