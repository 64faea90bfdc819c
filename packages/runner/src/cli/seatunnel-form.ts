import { Command, Option } from "commander";
import { COMPATIBILITY_PAGE } from "../model/problem.ts";
import { check, type JobFlags, run } from "./job-commands.ts";

/** SeaTunnel's flags for its own cluster, and for encrypted job files. */
const LACKING = [
  ...["--async", "-cn", "--cluster", "-l", "--list", "-j", "--job-id", "--set-job-id", "-s", "--savepoint"],
  ...["-can", "--cancel-job", "-cj", "--close-job", "--metrics", "--get_running_job_metrics", "--encrypt", "--decrypt"],
];
const OWN_FIRST_FLAGS = ["-h", "--help", "-V", "--version"];

interface SeaTunnelFlags extends JobFlags {
  readonly config?: string;
  readonly check?: boolean;
  readonly restore?: string;
  readonly master?: string;
  readonly deployMode?: string;
}

/** As in `outfall -c job.conf`, which names no command. */
export function isSeaTunnelForm([first = ""]: readonly string[]): boolean {
  return first.startsWith("-") && !OWN_FIRST_FLAGS.includes(first);
}

/** `withRunFlags` adds the flags that this form shares with `outfall run`. */
export function seaTunnelForm(args: readonly string[], withRunFlags: (command: Command) => Command): Command {
  const command = withRunFlags(new Command("outfall"))
    .usage("-c <job> [options]")
    .option("-c, --config <job>", "a job file, or - for standard input")
    .option("--check", "only validate the job")
    .addOption(new Option("-r, --restore <run-id>", "resume this run").conflicts("resume"))
    .option("-m, --master <mode>", "only local")
    .option("-e, --deploy-mode <mode>", "the older name of --master");
  // Check before parsing, because the parser would read -cn as -c n.
  const lacking = args.map((arg) => arg.replace(/=.*/s, "")).find((arg) => LACKING.includes(arg));
  if (lacking) command.error(`error: Outfall does not have SeaTunnel's flag ${lacking}. ${COMPATIBILITY_PAGE}`);

  return command.action(({ config, check: onlyChecks, restore, master, deployMode, ...flags }: SeaTunnelFlags) => {
    if ([master, deployMode].some((mode) => mode !== undefined && mode.toLowerCase() !== "local")) {
      command.error(
        `error: Outfall has no cluster mode: -m and -e take only "local". For a cluster, use "outfall run --engine". ${COMPATIBILITY_PAGE}`,
      );
    }
    if (config === undefined)
      return command.error('error: Name the job, as in "outfall -c job.conf" or "outfall run job.conf".');
    return onlyChecks ? check(config, flags) : run(config, { ...flags, resume: restore ?? flags.resume });
  });
}
