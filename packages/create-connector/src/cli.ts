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
  if (root && flags.tarballs) throw new Error("--tarballs is for a package of its own. Add --standalone.");
  const folder = typeof flags.standalone === "string" ? flags.standalone : undefined;
  const home = root ? inWorkspace(request, root) : standalone(request, folder, flags.tarballs);
  scaffold(request, home);
  console.log(`Made the ${kind} ${request.pluginName} in ${home.folder}. Next:\n\n  ${home.nextSteps.join("\n  ")}`);
}

const program = new Command("create-outfall-connector")
  .description(
    "Scaffolds a connector: in packages/ inside Outfall's repository, and elsewhere as a package of its own.",
  )
  .argument("<name>", "such as redis or my-store")
  .addOption(new Option("--kind <kind>", "what it is").choices(["source", "sink"]).default("sink"))
  .addOption(new Option("--commit <model>", "a sink's commit model (default: writer)").choices(COMMIT_MODELS))
  .option("--standalone [folder]", "make a package of its own (default: ./outfall-connector-<name>)")
  .option("--tarballs <folder>", "take Outfall's packages from these tarballs, and not from npm")
  .action(create);

try {
  program.parse();
} catch (error) {
  program.error(`error: ${(error as Error).message}`);
}
