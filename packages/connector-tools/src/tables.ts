import { type OptionSummary, type Plugin, summarizeContract, summarizeOptions } from "@outfall/connector-api/host";

export type Language = "en" | "zh-CN";

const WORDS = {
  en: { heading: ["Option", "Type", "Default", "Meaning"], required: "required" },
  "zh-CN": { heading: ["选项", "类型", "默认值", "含义"], required: "必填" },
} as const;

const CHINESE: Readonly<Record<string, string>> = {
  "Set together": "须同时设置",
  "Set exactly one of": "须且只能设置其一",
  model: "模型",
  delivery: "投递语义",
  "primary key": "主键",
  "schema changes": "结构变更",
  "write times": "写入时间",
};

/** Renders the part of a page between a `generated` marker and its `end` marker. */
export type Block = (language: Language, meaningOf: (option: OptionSummary) => string) => string;

export const SHARED = "shared options";

/** With `hasShared`, the options that all plugins have go into one shared block instead of each plugin's block. */
export function blocksOf(plugins: readonly Plugin[], hasShared: boolean): Map<string, Block> {
  const parts = plugins.map((plugin) => {
    const { options, rules } = summarizeOptions(plugin.options);
    return [...options, ...rules];
  });
  const isShared = (part: Part): boolean =>
    hasShared && parts.every((others) => others.some((other) => JSON.stringify(other) === JSON.stringify(part)));

  const blocks = new Map<string, Block>();
  if (hasShared) blocks.set(SHARED, optionsBlock(parts[0]?.filter(isShared) ?? []));
  for (const [index, plugin] of plugins.entries()) {
    blocks.set(`${plugin.name} ${plugin.kind} options`, optionsBlock(parts[index]?.filter((p) => !isShared(p)) ?? []));
    if (plugin.kind !== "sink") continue;
    const promises = summarizeContract(plugin.contract);
    blocks.set(`${plugin.name} sink contract`, (language) =>
      table(
        promises.map(([aspect]) => translate(aspect, language)),
        [promises.map(([, promise]) => code(promise))],
      ),
    );
  }
  return blocks;
}

/** An option, or a rule about several. */
type Part = OptionSummary | string;

function optionsBlock(parts: readonly Part[]): Block {
  return (language, meaningOf) => {
    const { heading, required } = WORDS[language];
    const rows = parts
      .filter((part) => typeof part !== "string")
      .map((option) => [
        code(option.name),
        option.choices.map(code).join(", ") || option.type,
        option.isRequired ? required : option.default === undefined ? "" : code(option.default),
        meaningOf(option),
      ]);
    const rules = parts
      .filter((part) => typeof part === "string")
      .map((rule) => {
        const [words = "", names = ""] = rule.split(": ");
        return `- ${translate(words, language)}: ${names.split(", ").map(code).join(", ")}`;
      });
    return [table(heading, rows), rules.join("\n")].filter(Boolean).join("\n\n");
  };
}

/** Escapes Markdown, so that a description such as "files named *.gz" or "${uuid}" is shown as written. */
export function escapeMarkdown(text: string): string {
  return text.replace(/[\\*<$]/g, "\\$&").replaceAll("\n", " ");
}

function translate(words: string, language: Language): string {
  return language === "en" ? words : (CHINESE[words] ?? words);
}

function code(text: string): string {
  return `\`${text}\``;
}

function table(heading: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(heading), `|${"---|".repeat(heading.length)}`, ...rows.map(line)].join("\n");
}
