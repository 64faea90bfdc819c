import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { type Logger, messageOf } from "@outfall/connector-api";
import type { JobEventDetails } from "@outfall/connector-api/host";
import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { NodeCounts } from "../../model/report.ts";
import type { Measurement } from "../../task/host.ts";

const SECONDS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 120, 600];
const BY_NODE = ["node", "table"];

export interface MetricsAddress {
  /** With 0, a free port is chosen and logged. */
  readonly port: number;
  /** `127.0.0.1` by default. */
  readonly host?: string;
}

/** Serves Prometheus metrics. Counters start at zero in each process. A row read again after a restart counts again. */
export class MetricsServer {
  private readonly registry = new Registry();
  private readonly rows: Record<keyof NodeCounts, Counter> = {
    received: this.counter("rows_received", "Rows that a source read, or a transform or sink got."),
    passed: this.counter("rows_passed", "Rows that a source or transform passed on, or a sink confirmed."),
    filtered: this.counter("rows_filtered", "Rows that a transform dropped, or whose kind a sink ignores."),
    rejected: this.counter("rows_rejected", "Bad rows."),
  };
  private readonly counters = {
    bytes: this.counter("bytes", "Bytes of the values that a source passed on, or a sink got."),
    retries: this.counter("retries", "Requests that a connector tried again."),
  };
  private readonly histograms = {
    writeMs: this.histogram("write_duration", "How long a sink held up a batch."),
    requestMs: this.histogram("request_duration", "From a sink's request to its target until the answer."),
  };
  private readonly lag = new Gauge({
    name: "outfall_source_lag_records",
    help: "Records that a source's input holds, and that a subtask has not read yet.",
    labelNames: ["node", "subtask"],
    registers: [this.registry],
  });
  private readonly restarts = this.counter("restarts", "Restarts from a checkpoint.", []);
  private readonly checkpoints = this.histogram("checkpoint_duration", "Checkpoints, with their commits.", []);
  private readonly server: Server = createServer((request, response) => {
    if (request.url?.split("?")[0] !== "/metrics") return void response.writeHead(404).end("Try /metrics.\n");
    this.registry.metrics().then(
      (text) => response.writeHead(200, { "content-type": this.registry.contentType }).end(text),
      (error: unknown) => response.writeHead(500).end(messageOf(error)),
    );
  });

  async listen({ port, host = "127.0.0.1" }: MetricsAddress, jobName: string, logger: Logger): Promise<void> {
    this.registry.setDefaultLabels({ job_name: jobName });
    // With `unref`, the server does not keep the process alive when the job is stuck.
    await once(this.server.listen(port, host).unref(), "listening").catch((cause: unknown) => {
      throw new Error(`Metrics cannot be served: ${messageOf(cause)}. Choose another port.`, { cause });
    });
    this.server.on("error", (error) => logger.warn(`While serving metrics: ${error.message}.`));
    const { address, family, port: bound } = this.server.address() as AddressInfo;
    logger.info(`Metrics are at http://${family === "IPv6" ? `[${address}]` : address}:${bound}/metrics`);
  }

  count(node: string, table: string, of: keyof NodeCounts, rows: number): void {
    this.rows[of].inc({ node, table }, rows);
  }

  measure({ node, table, of, amount, subtaskIndex }: Measurement): void {
    if (of === "lag") this.lag.set({ node, subtask: subtaskIndex }, amount);
    else if (of === "bytes" || of === "retries") this.counters[of].inc({ node, table }, amount);
    else this.histograms[of].observe({ node, table }, amount / 1000);
  }

  note(event: JobEventDetails): void {
    if (event.type === "job-restarted") this.restarts.inc();
    if (event.type === "checkpoint-completed") this.checkpoints.observe(event.durationMs / 1000);
  }

  close(): void {
    this.server.close().closeAllConnections();
  }

  private counter(name: string, help: string, labelNames = BY_NODE): Counter {
    return new Counter({ name: `outfall_${name}_total`, help, labelNames, registers: [this.registry] });
  }

  private histogram(name: string, help: string, labelNames = BY_NODE): Histogram {
    const registers = [this.registry];
    return new Histogram({ name: `outfall_${name}_seconds`, help, labelNames, buckets: SECONDS, registers });
  }
}
