import { escapeControls, messageOf } from "@outfall/connector-api";
import { Command } from "commander";
import { CHECKLIST, type CheckFlags } from "./checklist.ts";
import { type Connector, openConnector } from "./connector.ts";
import { updatePages } from "./pages.ts";

const FOLDERS = "folders of built packages; a package without a source, transform or sink is skipped";

const say = (line: string): void => console.log(escapeControls(line));

function fail(line: string): void {
  say(line);
  process.exitCode = 1;
}

async function check(connector: Connector, flags: CheckFlags): Promise<void> {
  for (const [promise, findFaults] of Object.entries(CHECKLIST)) {
    const faults = await findFaults(connector, flags).catch((error: unknown) => [messageOf(error)]);
    if (faults.length === 0) say(`  ok      ${promise}`);
    else fail(`  FAILED  ${promise}`);
    for (const line of faults.flatMap((fault) => fault.split("\n"))) say(`          ${line}`);
  }
}

async function docs(connector: Connector): Promise<void> {
  const changed = await updatePages(connector);
  say(changed.length === 0 ? "  up to date" : `  wrote ${changed.join(" and ")}`);
}

function forEachConnector(action: typeof check): (folders: string[], flags: CheckFlags) => Promise<void> {
  return async (folders, flags) => {
    let found = 0;
    for (const folder of folders) {
      try {
        const connector = await openConnector(folder);
        if (!connector) continue;
        found++;
        say(connector.name);
        await action(connector, flags);
      } catch (error) {
        fail(`${folder}: ${messageOf(error)}`);
      }
    }
    if (found === 0 && !process.exitCode) {
      fail(`No package.json in ${folders.join(", ")} lists a source, transform or sink under "outfall".`);
    }
  };
}

const program = new Command("outfall-connector");
program
  .command("check")
  .description("check that a connector is ready to publish")
  .option("--require-chinese", "fail if README.zh-CN.md is missing")
  .argument("[folders...]", FOLDERS, ["."])
  .action(forEachConnector(check));
program
  .command("docs")
  .description("write the option tables and write contracts into the README pages")
  .argument("[folders...]", FOLDERS, ["."])
  .action(forEachConnector(docs));
await program.parseAsync();
