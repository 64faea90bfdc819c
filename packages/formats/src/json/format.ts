import { type Format, LINE_OUTPUT, TEXT_READ_OPTIONS } from "../core/format.ts";
import { deadLetterInput } from "./dead-letters.ts";
import { jsonInput } from "./reader.ts";
import { jsonLinesOutput } from "./writer.ts";

export const jsonFormat: Format = {
  ...LINE_OUTPUT,
  traits: { isJson: true },
  infersTypes: true,
  readOptions: ({ schema }) => [
    ...TEXT_READ_OPTIONS,
    "null_format",
    "enable_file_split",
    ...(schema ? [] : (["infer_json_types"] as const)),
  ],
  input: () => jsonInput,
  output: jsonLinesOutput,
};

export const deadLetterFormat: Format = {
  traits: { holdsChanges: true },
  readOptions: () => TEXT_READ_OPTIONS,
  input: () => deadLetterInput,
};
