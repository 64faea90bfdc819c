import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Plugin } from "@outfall/connector-api/host";
import { lexer, type Tokens } from "marked";
import { type Connector, loadPlugin, readText } from "./connector.ts";
import { blocksOf, escapeMarkdown, type Language, SHARED } from "./tables.ts";

const FILES = { en: "README.md", "zh-CN": "README.zh-CN.md" } as const satisfies Record<Language, string>;
const GENERATED = /<!-- generated: (.+?)(?: without (.+?))? -->(.*?)<!-- end -->/gs;

export interface Page {
  readonly language: Language;
  readonly file: string;
  readonly text: string;
}

/** The English page, and the Chinese page if the package has one or must have one. */
export async function readPages(connector: Connector, requireChinese = false): Promise<[english: Page, ...Page[]]> {
  const english = toPage("en", await readText(connector, FILES.en));
  const chinese = await readText(connector, FILES["zh-CN"]);
  return chinese === undefined && !requireChinese ? [english] : [english, toPage("zh-CN", chinese)];
}

function toPage(language: Language, text: string | undefined): Page {
  const file = FILES[language];
  if (!text?.trim()) throw new Error(`${file} is missing or empty. Write it.`);
  return { language, file, text };
}

/** Returns the new text of each page whose generated tables are out of date. */
export async function refreshedPages(connector: Connector): Promise<Page[]> {
  const pages = await readPages(connector);
  const plugins = connector.declared.flatMap(({ exportName }) => connector.exported.get(exportName) ?? []);
  const lastEnglish = generatedParts(pages[0]);
  const described = new Map<string, Plugin[]>();
  for (const [, name = "", others] of pages[0].text.matchAll(GENERATED)) {
    if (others) described.set(name, await Promise.all(others.split(", ").map((other) => loadPlugin(connector, other))));
  }
  return pages.flatMap((page) => {
    const parts = generatedParts(page);
    const blocks = blocksOf(plugins, parts.has(SHARED), described);
    const absent = [...blocks.keys()].filter((name) => !parts.has(name));
    if (absent.length > 0) {
      const markers = absent.map((name) => `<!-- generated: ${name} --><!-- end -->`);
      throw new Error(`${page.file} lacks the markers for some tables. Add ${markers.join(" and ")}`);
    }
    const text = page.text.replace(GENERATED, (_, name: string, others: string | undefined, content: string) => {
      const block = blocks.get(name);
      if (!block) throw new Error(`${page.file} asks for "${name}", which this package does not have. Remove it.`);
      const [english, own] = [meaningsIn(lastEnglish.get(name) ?? ""), meaningsIn(content)];
      // A translation is kept until its English text changes.
      const table = block(page.language, ({ name, description }) => {
        const meaning = escapeMarkdown(description);
        return english.get(name) === meaning ? (own.get(name) ?? meaning) : meaning;
      });
      return `<!-- generated: ${name}${others ? ` without ${others}` : ""} -->\n\n${table}\n\n<!-- end -->`;
    });
    return text === page.text ? [] : { ...page, text };
  });
}

/** Returns the files that it has changed. */
export async function updatePages(connector: Connector): Promise<string[]> {
  const pages = await refreshedPages(connector);
  for (const { file, text } of pages) await writeFile(join(connector.directory, file), text);
  return pages.map(({ file }) => file);
}

function generatedParts({ text }: Page): Map<string, string> {
  return new Map([...text.matchAll(GENERATED)].map(([, name = "", , content = ""]) => [name, content]));
}

/** The last cell of each option's row. */
function meaningsIn(markdown: string): Map<string, string> {
  const rows = lexer(markdown).flatMap((token) => (token.type === "table" ? (token as Tokens.Table).rows : []));
  return new Map(rows.map((cells) => [cells[0]?.text.replaceAll("`", "") ?? "", cells.at(-1)?.text ?? ""]));
}
