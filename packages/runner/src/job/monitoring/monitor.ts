import type { JobEventDetails, Listener } from "@outfall/connector-api/host";
import type { Observer } from "../../executors/executor.ts";
import { type Count, NO_NODE_ROWS, nodeCountOf } from "../../model/counters.ts";
import type { NodeCounts } from "../../model/report.ts";
import type { Plan, PlanNode } from "../../plan/plan.ts";
import type { PlanningContext } from "../../plan/plugin-calls.ts";
import type { Measurement } from "../../task/host.ts";
import { ListenerQueue } from "./listeners.ts";
import type { MetricsAddress, MetricsServer } from "./metrics.ts";

/** Passes a run's events to listeners and metrics. After `open`, nothing here can fail the run. */
export class Monitor implements Observer {
  private listeners: readonly ListenerQueue[] = [];
  private metrics: MetricsServer | undefined;
  private nodes = new Map<string, PlanNode>();
  private runId: string | undefined;

  constructor(
    private readonly jobName: string,
    private readonly tools: Pick<PlanningContext, "registry" | "logger" | "redactor">,
  ) {}

  get isMeasuring(): boolean {
    return this.metrics !== undefined;
  }

  async open({ onEvent, metrics }: { onEvent?: Listener["onEvent"]; metrics?: MetricsAddress }): Promise<void> {
    const { registry, logger } = this.tools;
    const listeners = [...(onEvent ? [{ name: "onEvent", onEvent }] : []), ...(await registry.loadListeners(logger))];
    this.listeners = listeners.map((listener) => new ListenerQueue(listener, logger));
    if (!metrics) return;
    this.metrics = new (await import("./metrics.ts")).MetricsServer();
    await this.metrics.listen(metrics, this.jobName, logger);
  }

  start({ nodes }: Plan, runId: string, resumed: boolean): void {
    this.runId = runId;
    this.nodes = new Map(nodes.map((node) => [node.id, node]));
    // Start each counter at zero. Otherwise Prometheus's `rate` would miss the first rows.
    for (const { label, table } of nodes) {
      for (const of of Object.keys(NO_NODE_ROWS)) this.metrics?.count(label, table, of as keyof NodeCounts, 0);
    }
    this.announce({ type: "job-started", resumed });
  }

  announce(details: JobEventDetails): void {
    const { jobName, runId } = this;
    const masked = "error" in details && details.error ? { error: this.tools.redactor.redact(details.error) } : {};
    const event = { ...details, ...masked, time: new Date().toISOString(), jobName, runId };
    this.metrics?.note(details);
    for (const listener of this.listeners) listener.push(event);
  }

  count(count: Count): void {
    const [node, of] = [this.nodes.get(count.node), nodeCountOf(count)];
    if (node && of) this.metrics?.count(node.label, node.table, of, count.rows);
  }

  measure(measurement: Measurement): void {
    this.metrics?.measure(measurement);
  }

  async close(): Promise<void> {
    this.metrics?.close();
    await Promise.all(this.listeners.map((listener) => listener.close()));
  }
}
