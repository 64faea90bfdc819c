import { basename } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { tableId } from "@outfall/connector-api";
import { MAX_INPUT_TABLES } from "../limits.ts";
import type { Problem } from "../problem.ts";
import type { Job } from "../resolve/job.ts";
import { type Env, readEnv } from "./env.ts";
import { fillPlaceholders, type Upstream } from "./placeholders.ts";
import type { Plan, Step, Target } from "./plan.ts";
import { type PlanningTools, PluginCalls } from "./plugin-calls.ts";
import { readStage, type Stage } from "./stage.ts";
import { buildTasks, type PlannedSource } from "./tasks.ts";
import { wire } from "./wiring.ts";

/** One table as it leaves a source or transform. Each stage that reads it adds its step. */
interface Outlet extends Upstream {
  readonly steps: Step[];
  readonly parallelism: number;
}

/**
 * Checks a job against its plugins, and those against the outside world, without writing anything.
 * Throws `InvalidJobError` with every problem found, or else the first failure.
 */
export async function planJob(job: Job, tools: PlanningTools): Promise<{ plan: Plan; warnings: Problem[] }> {
  const { problems, redactor } = tools;
  const env = readEnv(job.env, problems);
  const stages = job.blocks.map((block) => readStage(block, problems));
  const wiring = wire(stages, problems);
  const planner = new Planner(env, tools);

  const outlets = new Map<Stage, readonly Outlet[]>();
  for (const [stage, inputs] of wiring) {
    const upstream = inputs.flatMap((input) => outlets.get(input) ?? []);
    outlets.set(stage, await planner.plan(stage, upstream));
  }
  for (const stage of stages) if (!wiring.has(stage)) await planner.checkOptionsOnly(stage);

  const { failures } = planner.calls;
  if (problems.hasErrors) {
    for (const { at, error } of failures) {
      problems.warn(at, redactor.redact(error.message), "This part of the job could not be checked.");
    }
  }
  const warnings = problems.conclude();
  if (failures[0]) throw failures[0].error;

  const { sources, targets } = planner;
  const jobName = env.jobName ?? basename(job.file);
  return { plan: { jobName, tasks: buildTasks(sources, targets), targets }, warnings };
}

class Planner {
  readonly calls: PluginCalls;
  readonly sources: PlannedSource[] = [];
  readonly targets: Target[] = [];

  constructor(
    private readonly env: Env,
    private readonly tools: PlanningTools,
  ) {
    this.calls = new PluginCalls(tools);
  }

  async plan(stage: Stage, upstream: readonly Outlet[]): Promise<Outlet[]> {
    if (stage.kind === "source") return this.planSource(stage);
    if (upstream.length === 0 || !this.acceptsInput(stage, upstream)) await this.checkOptionsOnly(stage);
    else if (stage.kind === "transform") return this.planTransform(stage, upstream);
    else await this.planSink(stage, upstream);
    return [];
  }

  /** For a stage whose input tables are not known. */
  async checkOptionsOnly(stage: Stage): Promise<void> {
    const config =
      stage.kind === "sink" ? fillPlaceholders(stage.config, undefined, this.tools.problems) : stage.config;
    await this.calls.configure(stage.kind, stage, config);
  }

  private acceptsInput({ kind, common, placeOf }: Stage, upstream: readonly Outlet[]): boolean {
    const { problems } = this.tools;
    const differing = upstream.find((outlet) => outlet.parallelism !== (common?.parallelism ?? outlet.parallelism));
    if (differing) {
      const message = `A ${kind} runs with the parallelism of its source, which is ${differing.parallelism}.`;
      problems.warn(placeOf.parallelism, message, "Set parallelism on the source or in env instead.");
    }
    if (upstream.length <= MAX_INPUT_TABLES) return true;
    problems.error(placeOf.input, `More than ${MAX_INPUT_TABLES} tables reach this ${kind}.`, "Split the job.");
    return false;
  }

  private async planSource(stage: Stage): Promise<Outlet[]> {
    const source = await this.calls.configure("source", stage, stage.config);
    if (!source) return [];
    const parallelism = stage.common?.parallelism ?? this.env.parallelism;
    const plan = await this.calls.call(source.use, (context) =>
      source.plugin.plan(source.options, { ...context, parallelism }),
    );
    if (!plan) return [];

    const streamName = stage.common?.output;
    const outlets = plan.tables.map((table): Outlet => ({ table, streamName, steps: [], parallelism }));
    const routes = outlets.map(({ table, steps }) => ({ tableId: tableId(table), steps }));
    this.sources.push({ use: source.use, parallelism, splits: plan.splits, routes });
    return outlets;
  }

  private async planTransform(stage: Stage, upstream: readonly Outlet[]): Promise<Outlet[]> {
    const transform = await this.calls.configure("transform", stage, stage.config);
    if (!transform) return [];
    const outlets: Outlet[] = [];
    for (const { table, steps, parallelism } of upstream) {
      const output = await this.calls.call(transform.use, (context) =>
        transform.plugin.plan(transform.options, { ...context, table }),
      );
      if (!output) continue;
      const next: Step[] = [];
      steps.push({ type: "transform", ...transform.use, table, next });
      outlets.push({ table: output, streamName: stage.common?.output, steps: next, parallelism });
    }
    return outlets;
  }

  private async planSink(stage: Stage, upstream: readonly Outlet[]): Promise<void> {
    const own: Target[] = [];
    for (const outlet of upstream) {
      const config = fillPlaceholders(stage.config, outlet, this.tools.problems);
      // Streams that bring the same table to the same place are one target, with one commit.
      const same = own.find((other) => isDeepStrictEqual([other.table, other.config], [outlet.table, config]));
      const target = same ?? (await this.planTarget({ ...stage, config }, outlet));
      if (!target) continue;
      if (!same) own.push(target);
      outlet.steps.push({ type: "sink", targetId: target.id });
    }
  }

  private async planTarget(stage: Stage, { table }: Upstream): Promise<Target | undefined> {
    const sink = await this.calls.configure("sink", stage, stage.config);
    if (!sink) return undefined;
    const refinement = await this.calls.call(sink.use, (context) =>
      sink.plugin.plan?.(sink.options, { ...context, table }),
    );
    const contract = { ...sink.plugin.contract, ...refinement };
    if (contract.primaryKey === "required" && !table.primaryKey) {
      const message = `The sink ${stage.name} needs a primary key, and the table ${tableId(table) || "it reads"} has none.`;
      this.tools.problems.error(stage.at, message, "Add primaryKey { columnNames = [...] } to the source's schema.");
    }
    const target = { ...sink.use, id: this.targets.length, table, contract, replicas: stage.common?.replicas ?? 1 };
    this.targets.push(target);
    return target;
  }
}
