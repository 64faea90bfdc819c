import { PLUGIN_KINDS } from "@outfall/connector-api/host";
import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { DEFAULT_STATE_DIR } from "../checkpoint/store/state-folder.ts";
import { check, inspect, run } from "./job-commands.ts";
import {
  collect,
  dryRunFlag,
  wholeNumber,
  withBadRowFlags,
  withComparisonFlags,
  withMigrationFlags,
  withSourceFlags,
  withTargetFlags,
} from "./one-line/flags.ts";
import { EXIT } from "./outcome.ts";
import { plugins } from "./plugins-command.ts";
import { isSeaTunnelForm, seaTunnelForm } from "./seatunnel-form.ts";

const VERBOSE = "show debug messages and stack traces";
const EPILOGUE = `
SeaTunnel's form works too: outfall -c <job> [-i name=value] [--check] [-n name] [-m local] [-r run-id]

Exit codes: 0 done, 1 failed, 2 invalid job or usage, 3 done with rejected or differing rows.`;

const MORE_HELP = `Add --verbose for the common options of --from and --to. "outfall plugins NAME" lists them all.`;
const MIGRATE_EXAMPLE = "  outfall migrate cassandra://old/shop cassandra://new/shop";
const EXAMPLES = `
Examples:
  outfall copy orders.csv cassandra://db/shop/orders
  outfall copy cassandra://db/shop/orders orders.parquet
  outfall count cassandra://db/shop/orders
${MIGRATE_EXAMPLE}`;

const loadOneLine = () => import("./one-line/commands.ts");

export async function createProgram(args: readonly string[]): Promise<Command> {
  if (isSeaTunnelForm(args))
    return seaTunnelForm(args, (command) => withRunFlags(withJobFlags(withCommonSettings(command))));

  const program = withCommonSettings(new Command("outfall"))
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText("after", EXAMPLES);
  await addOneLineCommands(program, args);
  const jobCommand = (name: string, description: string, job = "<job>"): Command =>
    withJobFlags(program.command(name).description(description).argument(job, "a job file, or - for standard input"));

  withRunFlags(jobCommand("run", "run a job", "[job]"))
    .usage("[options] <job>")
    .option("--engine <name>", "run the tasks on a cluster, such as spark or flink")
    .option("--master <url>", "the cluster, as the engine's launcher names it")
    .addOption(dryRunFlag().conflicts("engine"))
    .action(run);
  jobCommand("check", "validate options, wiring and target schemas, and write nothing")
    .option("--offline", "validate only options and wiring, without connecting to sources or targets")
    .action(check);
  jobCommand("inspect", "print the resolved job as JSON, with secrets masked").action(inspect);
  program
    .command("plugins")
    .description("list the installed plugins, or show one plugin's options and write contract")
    .argument("[name]", "a plugin's name")
    .addOption(new Option("--kind <kind>", "only plugins of this kind").choices(PLUGIN_KINDS))
    .option("--json", "print the list as JSON, or the plugin's options as JSON Schema")
    .option("--verbose", VERBOSE)
    .action(plugins);
  addTaskCommands(program.command("task").description("run a job step by step from your own scheduler"));
  return program;
}

async function addOneLineCommands(program: Command, args: readonly string[]): Promise<void> {
  const add = (name: string, usage: string, description: string): Command =>
    withSourceFlags(
      program.command(name).usage(`[options] ${usage}`).description(description).argument("[locations...]"),
    );
  const writing = (name: "copy" | "delete", description: string): Command =>
    withBadRowFlags(withTargetFlags(add(name, "<source> <target>", description)))
      .addOption(dryRunFlag())
      .action(async (locations, flags) => (await loadOneLine()).runOneLine(name, locations, flags));

  const copy = writing("copy", "copy rows from a source to a target")
    .option("--overwrite", "replace what the target holds: a file, an earlier export, or the rows of an SQL table")
    .addOption(
      new Option("--follow", "after the copy, apply the source's changes until stopped").conflicts(["limit", "dryRun"]),
    );
  const count = withBadRowFlags(add("count", "<source>", "print the number of rows"))
    .option("--partitions <number>", "also list this many of the largest partitions", wholeNumber(1))
    .action(async (locations, flags) => (await loadOneLine()).runOneLine("count", locations, flags));
  const compare = withComparisonFlags(
    withTargetFlags(
      add("verify", "<source> <target> | <job>", "compare each row with the target, instead of writing it"),
    ),
  )
    .option("--by-key", "look each row up by its key, and ignore rows that only the target has")
    .option("--resume", "continue the unfinished verification")
    .addOption(stateDirFlag())
    .action(async (locations, flags) => (await loadOneLine()).verifyEither(locations, flags));
  withJobFlags(compare);
  const remove = writing("delete", "delete from the target each row whose key is in the source");
  for (const command of [copy, count, remove]) withRunFlags(withOutputFlags(withStrictFlag(command)));
  const migration = program
    .command("migrate")
    .usage("[options] <source> <target>")
    .description("create the schema, copy every table and verify; run it again to resume or catch up")
    .argument("[locations...]")
    .addHelpText("after", `\nLeave the table out of both URLs to migrate a whole keyspace:\n${MIGRATE_EXAMPLE}`)
    .action(async (locations, flags) => (await import("./one-line/migrate.ts")).migrate(locations, flags));
  withMetricsFlags(withOutputFlags(withStrictFlag(withMigrationFlags(migration))).addOption(stateDirFlag()));

  // Listing the connectors' options imports the connectors, so it is done only when the help will be shown.
  if (!args.some((arg) => ["help", "-h", "--help"].includes(arg))) return;
  const { describeEnds } = await import("./one-line/help.ts");
  const isVerbose = args.includes("--verbose");
  for (const command of [copy, count, compare, remove, migration].filter((own) => args.includes(own.name()))) {
    for (const kind of command === count ? (["source"] as const) : (["source", "sink"] as const))
      command.addHelpText("after", await describeEnds(kind, command === migration, isVerbose));
    if (!isVerbose) command.addHelpText("after", `\n${MORE_HELP}`);
  }
}

function addTaskCommands(task: Command): void {
  const load = () => import("./task-commands.ts");
  withJobFlags(task.command("plan <job> <folder>"))
    .description("make a folder with the plan and all packages that it needs")
    .action(async (job, folder, flags) => (await load()).plan(job, folder, flags));
  withOutputFlags(task.command("run <folder> <number>"))
    .description("run one task, and print its result")
    .option("--until-stdin-closes", "exit when standard input closes")
    .action(async (folder, number, flags) => (await load()).run(folder, number, flags));
  withOutputFlags(task.command("commit <folder> <results...>"))
    .description("publish what the tasks have prepared")
    .action(async (folder, results, flags) => (await load()).commit(folder, results, flags));
  withOutputFlags(task.command("abort <folder> [results...]"))
    .description("discard what the tasks have prepared")
    .action(async (folder, results, flags) => (await load()).abort(folder, results, flags));
}

function withCommonSettings(command: Command): Command {
  return (
    command
      .configureHelp({ helpWidth: Math.min(process.stdout.columns || 100, 100) })
      .showHelpAfterError('Run "outfall --help" for usage.')
      // The value of a mistyped `--flag=value` may be a secret.
      .configureOutput({ outputError: (text, write) => write(text.replace(/(unknown option '[^=]*)=.*'/s, "$1'")) })
      .addHelpText("after", EPILOGUE)
      .exitOverride((error) => process.exit(error.exitCode === 0 ? EXIT.done : EXIT.invalid))
  );
}

function withJobFlags(command: Command): Command {
  command.option("-i, --variable <name=value>", "set a variable of a job file; may be repeated", collect);
  return withOutputFlags(withStrictFlag(command));
}

function withStrictFlag(command: Command): Command {
  return command.option("--strict", "treat warnings as errors");
}

function withOutputFlags(command: Command): Command {
  return command
    .option("--json", "print the closing report as one line of JSON, on standard error")
    .addOption(
      new Option("--log-format <format>", "with json, each line on standard error is JSON").choices(["text", "json"]),
    )
    .option("--verbose", VERBOSE);
}

function withRunFlags(command: Command): Command {
  command
    .option("-n, --name <name>", "the job's name; overrides job.name")
    .option(
      "--resume [run-id]",
      "continue the job's unfinished run; otherwise start a run, unless no input has changed",
    )
    .addOption(stateDirFlag());
  return withMetricsFlags(command);
}

function stateDirFlag(): Option {
  return new Option("--state-dir <folder>", "where checkpoints are kept").default(DEFAULT_STATE_DIR);
}

function withMetricsFlags(command: Command): Command {
  return command
    .option("--metrics-port <port>", "serve Prometheus metrics at /metrics", parsePort)
    .option("--metrics-host <address>", "the address to serve them on (default: 127.0.0.1)");
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError("Give a port from 0 to 65535.");
}
