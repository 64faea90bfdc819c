import { isDeepStrictEqual } from "node:util";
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
  "unset cells": "未设置的单元格",
};

/** Renders the part of a page between a `generated` marker and its `end` marker. */
export type Block = (language: Language, meaningOf: (option: OptionSummary) => string) => string;

export const SHARED = "shared options";

/**
 * With `hasShared`, the options that all plugins have go into one shared block instead of each plugin's block.
 * A block also leaves out the options of the plugins that `described` lists under its name.
 */
export function blocksOf(
  plugins: readonly Plugin[],
  hasShared: boolean,
  described: ReadonlyMap<string, readonly Plugin[]>,
): Map<string, Block> {
  const [first = [], ...others] = plugins.map(partsOf);
  const shared = hasShared ? first.filter((part) => others.every((parts) => includes(parts, part))) : [];

  const blocks = new Map<string, Block>();
  if (hasShared) blocks.set(SHARED, optionsBlock(shared));
  for (const plugin of plugins) {
    const name = `${plugin.name} ${plugin.kind} options`;
    const elsewhere = [...shared, ...(described.get(name) ?? []).flatMap(partsOf)];
    blocks.set(name, optionsBlock(partsOf(plugin).filter((part) => !includes(elsewhere, part))));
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

function partsOf(plugin: Plugin): Part[] {
  const { options, rules } = summarizeOptions(plugin.options);
  return [...options, ...rules];
}

function includes(parts: readonly Part[], part: Part): boolean {
  return parts.some((other) => isDeepStrictEqual(other, part));
}

/** Options with the same description share a row, which has no type and no default. */
function mergeEqual(options: readonly OptionSummary[]): OptionSummary[] {
  const rows = new Map<string, OptionSummary>();
  for (const option of options) {
    const { description } = option;
    const earlier = rows.get(description);
    const name = `${earlier?.name}, ${option.name}`;
    rows.set(description, earlier ? { name, description, type: "", choices: [], isRequired: false } : option);
  }
  return [...rows.values()];
}

function optionsBlock(parts: readonly Part[]): Block {
  return (language, meaningOf) => {
    const { heading, required } = WORDS[language];
    const rows = mergeEqual(parts.filter((part) => typeof part !== "string")).map((option) => [
      option.name.split(", ").map(code).join(", "),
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
