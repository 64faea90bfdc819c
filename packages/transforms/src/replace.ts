import { defineOptions, messageOf, OptionsError, optionError, z } from "@outfall/connector-api";
import { withPlaceholders } from "@outfall/connector-api/options";
import { textWriter } from "@outfall/connector-api/values";
import { defineTableTransform } from "./mapping/per-table.ts";
import { adding, type Output } from "./mapping/projection.ts";
import { fromJavaReplacement, javaPattern, patternProblem } from "./syntax/java-pattern.ts";

const rule = defineOptions(
  {
    replace_field: z.string().optional().describe("The column whose text is changed."),
    replace_fields: z.array(z.string()).min(1).optional().describe("Several columns, instead of replace_field."),
    pattern: z.string().describe("The text to find."),
    replacement: withPlaceholders(z.string()).describe("The new text. With is_regex, $1 stands for the first group."),
    is_regex: z.boolean().default(false).describe("Whether the pattern is a regular expression."),
    replace_first: z.boolean().default(false).describe("With is_regex: whether only the first match is replaced."),
  },
  { exclusive: [["replace_field", "replace_fields"]] },
);

export const replaceTransform = defineTableTransform({
  name: "Replace",
  description: "Replaces text in a column.",
  rule,
  conditions: ({ is_regex }) => [{ options: ["replace_first"], isMet: is_regex, appliesOnly: "with is_regex = true" }],
  compile(options, input) {
    const replace = replacer(options);
    const columns = options.replace_fields?.map((name, index) => input.require(name, ["replace_fields", index])) ?? [
      input.require(options.replace_field ?? "", ["replace_field"]),
    ];
    const outputs = columns.map((from): Output => {
      const { name, nullable, comment, index } = from;
      const asText = textWriter(from.type);
      return {
        column: { name, type: { kind: "string" }, nullable, comment },
        from,
        mayHang: options.is_regex,
        compute: (row) => (row[index] === null || row[index] === undefined ? null : replace(asText(row[index]))),
      };
    });
    return adding(input, outputs);
  },
});

function replacer({ pattern, replacement, is_regex, replace_first }: z.output<typeof rule>): (text: string) => string {
  if (!is_regex) return (text) => text.replaceAll(pattern, () => replacement);
  let global: RegExp;
  try {
    global = javaPattern(pattern);
  } catch (error) {
    throw new OptionsError({ path: ["pattern"], ...patternProblem(error) });
  }
  const regex = replace_first ? new RegExp(global, global.flags.replace("g", "")) : global;
  try {
    const template = fromJavaReplacement(replacement, regex);
    return (text) => text.replace(regex, template);
  } catch (error) {
    const suggestion = "Put \\\\ before a literal $ or \\.";
    throw optionError("replacement", `${messageOf(error)}.`, suggestion);
  }
}
