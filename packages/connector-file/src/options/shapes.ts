import { addProblem, z } from "@outfall/connector-api";

export const pathOption = z
  .string()
  .transform((path) => path.replace(/^file:\/\//, ""))
  .pipe(z.string().min(1));

const delimiter = z
  .string()
  .min(1)
  // Job files cannot escape a control character in Java's way, so SeaTunnel's users write these out.
  .transform((text) => text.replaceAll("\\t", "\t").replaceAll("\\001", "\u0001"))
  .refine((text) => !/["\r\n\ufeff]/.test(text), {
    message: "A field delimiter cannot hold a quote or a line break.",
    params: { suggestion: 'Use another, such as ",", ";" or "\\t".' },
  });

const encoding = z.string().superRefine((label, context) => {
  try {
    new TextDecoder(label);
  } catch {
    const suggestion = 'Use a name such as "UTF-8", "UTF-16", "GBK" or "windows-1252".';
    addProblem(context, { path: [], message: `The encoding "${label}" is unknown.`, suggestion });
  }
});

/** How values are spelled in text, for reading and for writing. */
export const textShape = {
  field_delimiter: delimiter.optional().describe("Between fields. A comma for csv, and \\001 for text."),
  quote_char: z.string().max(1).default('"').describe("Encloses a field of csv or text. Empty turns quoting off."),
  null_format: z.string().default("").describe("The unquoted field that stands for null in csv and text."),
  encoding: encoding.default("UTF-8").describe("Of csv, text and JSON."),
  date_format: z.string().optional().describe("A Java pattern, such as dd/MM/yyyy. ISO 8601 by default."),
  time_format: z.string().optional().describe("A Java pattern. ISO 8601 by default."),
  datetime_format: z.string().optional().describe("A Java pattern for timestamps. ISO 8601 by default."),
};

export type TextOptions = z.output<z.ZodObject<typeof textShape>>;
