import { join } from "node:path";
import { lexer, walkTokens } from "marked";
import { checkJob, InvalidJobError, inspectJob } from "outfall";
import type { Connector } from "./connector.ts";
import { type Page, readPages } from "./pages.ts";

/** Each `hocon` block of a page must be a valid job. Together, a page's jobs must use all the package's plugins. */
export async function faultsOfExamples(connector: Connector): Promise<string[]> {
  const faults: string[] = [];
  for (const page of await readPages(connector)) {
    const used = new Set<string>();
    const earlierFaults = faults.length;
    for (const text of jobsIn(page)) {
      const job = { text, name: join(connector.directory, page.file) };
      try {
        await checkJob(job, { offline: true, strict: true });
        for (const plugin of pluginsIn(inspectJob(job))) used.add(plugin);
      } catch (error) {
        if (!(error instanceof InvalidJobError)) throw error;
        faults.push(error.message);
      }
    }
    if (faults.length > earlierFaults) continue;
    for (const { kind, name } of connector.declared) {
      if (!used.has(`${kind} ${name}`)) faults.push(`No hocon example in ${page.file} uses the ${kind} "${name}".`);
    }
  }
  return faults;
}

/** Each job is padded with blank lines, so that line numbers in errors are those of the page. */
function jobsIn({ text }: Page): string[] {
  const jobs: string[] = [];
  let offset = 0;
  walkTokens(lexer(text), (token) => {
    if (token.type !== "code" || token.lang?.toLowerCase() !== "hocon") return;
    offset = text.indexOf(token.raw.split("\n")[0] as string, offset) + 1;
    jobs.push("\n".repeat(text.slice(0, offset).split("\n").length) + token.text);
  });
  return jobs;
}

function pluginsIn(jsonForm: string): string[] {
  return Object.entries(JSON.parse(jsonForm)).flatMap(([kind, blocks]) =>
    Array.isArray(blocks) ? blocks.map((block) => `${kind} ${block.plugin_name}`) : [],
  );
}
