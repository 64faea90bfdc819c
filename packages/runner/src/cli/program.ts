import { Command } from "commander";
import manifest from "../../package.json" with { type: "json" };
import { DEFAULT_STATE_DIR } from "../state/run-store.ts";
import { check, inspect, run, verify } from "./job-commands.ts";
import { EXIT } from "./outcome.ts";
import { plugins } from "./plugins-command.ts";

const VERBOSE = "show debug messages and stack traces";

export function createProgram(): Command {
  const program = new Command("outfall")
    .description(manifest.description)
    .version(manifest.version)
    .showHelpAfterError('Run "outfall --help" for usage.')
    // The value of a mistyped `--flag=value` may be a secret.
    .configureOutput({ outputError: (text, write) => write(text.replace(/(unknown option '[^=]*)=.*'/s, "$1'")) })
    .addHelpText(
      "after",
      "\nExit codes: 0 done, 1 failed, 2 invalid job or usage, 3 done with rejected or differing rows.",
    )
    .exitOverride((error) => process.exit(error.exitCode === 0 ? EXIT.done : EXIT.invalid));

  const jobCommand = (name: string, description: string, job = "<job>"): Command =>
    program
      .command(name)
      .description(description)
      .argument(job, "a job file, or - for standard input")
      .option("-i, --variable <name=value>", "set a variable; may be repeated", collect)
      .option("--strict", "treat warnings as errors")
      .option("--json", "print the closing report as one line of JSON, on standard error")
      .option("--verbose", VERBOSE);

  jobCommand("run", "run a job", "[job]")
    .usage("[options] <job>")
    .option("--resume [run-id]", "go on with the job's unfinished run; start one if it has none")
    .option("--state-dir <folder>", "where checkpoints are kept", DEFAULT_STATE_DIR)
    .action(run);
  jobCommand("verify", "compare each row of a job with its target, instead of writing it")
    .option("--repair", "rewrite the rows that are missing or differ")
    .action(verify);
  jobCommand("check", "validate options, wiring and target schemas, and write nothing").action(check);
  jobCommand("inspect", "print the resolved job as JSON, with secrets masked").action(inspect);
  program
    .command("plugins")
    .description("list the installed plugins, or show one plugin's options and write contract")
    .argument("[name]", "a plugin's name")
    .option("--verbose", VERBOSE)
    .action(plugins);
  return program;
}

function collect(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}
