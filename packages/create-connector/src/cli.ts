import { relative } from "node:path";
import { Command, Option } from "commander";
import { COMMIT_MODELS, type CommitModel, namesOf } from "./request.ts";
import { scaffold } from "./scaffold.ts";
import { standalone } from "./standalone.ts";
import { findWorkspace, inWorkspace } from "./workspace.ts";

interface Flags {
  readonly kind: "source" | "sink";
  readonly commit?: CommitModel;
  readonly standalone?: string | true;
  readonly tarballs?: string;
}

function create(name: string, flags: Flags): void {
  const { kind, commit } = flags;
  if (kind === "source" && commit) throw new Error("A source has no commit model. Leave out --commit.");
  const request = { ...namesOf(name), kind, commit: commit ?? "writer" };
  const root = flags.standalone ? undefined : findWorkspace(process.cwd());
  if (root && flags.tarballs) throw new Error("--tarballs is for a package outside this repository. Add --standalone.");
  const folder = typeof flags.standalone === "string" ? flags.standalone : undefined;
  const home = root ? inWorkspace(request, root) : standalone(request, folder, flags.tarballs);
  scaffold(request, home);
  const shown = relative(".", home.folder) || "this folder";
  console.log(`Made the ${kind} ${request.pluginName} in ${shown}. Next:\n\n  ${home.nextSteps.join("\n  ")}`);
}

const program = new Command("create-outfall-connector")
  .description("Creates a connector: in packages/ when run in Outfall's repository, or else as a standalone package.")
  .argument("<name>", "such as redis or my-store")
  .addOption(new Option("--kind <kind>", "the kind of plugin").choices(["source", "sink"]).default("sink"))
  .addOption(new Option("--commit <model>", "a sink's commit model (default: writer)").choices(COMMIT_MODELS))
  .option("--standalone [folder]", "create a standalone package (default: ./outfall-connector-<name>)")
  .option("--tarballs <folder>", "install Outfall's packages from the tarballs in this folder")
  .action(create);

try {
  program.parse();
} catch (error) {
  program.error(`error: ${(error as Error).message}`);
}
