import {
  ConnectorError,
  type Previewer,
  type SinkWriter,
  type TargetContext,
  type VerifierContext,
} from "@outfall/connector-api";
import { countRows, sliceRows } from "@outfall/connector-api/bytes";
import { jsonWriter } from "@outfall/connector-api/values";
import type { PluginOf } from "../plan/registry.ts";
import type { TaskHost } from "./host.ts";

/** Adapts a sink's verifier to the writer interface, and emits each difference. */
export async function openVerifier(
  sink: PluginOf<"sink">,
  options: unknown,
  context: VerifierContext,
  host: TaskHost,
): Promise<SinkWriter<unknown, unknown>> {
  if (!sink.createVerifier) throw new ConnectorError("This sink has no verifier.");
  const verifier = await sink.createVerifier(options, context);
  return {
    async write(batch) {
      for (const difference of await verifier.verify(batch)) host.emit({ type: "differs", difference });
    },
    async prepareCommit() {
      const end = await verifier.finish?.();
      for await (const differences of end?.differences ?? []) {
        for (const difference of differences) host.emit({ type: "differs", difference });
        await host.settled?.();
      }
      if (end?.findsExtra) host.emit({ type: "scanned" });
    },
    applySchemaChange() {
      throw new ConnectorError("The input's schema changed, and rows of several shapes cannot be verified.");
    },
    close: () => verifier.close?.(),
  };
}

/** Adapts a sink's previewer to the writer interface, and emits its first `rows` rows. */
export async function openPreviewer(
  sink: Pick<PluginOf<"sink">, "createPreviewer">,
  options: unknown,
  context: TargetContext & { readonly rows: number },
  host: TaskHost,
): Promise<SinkWriter<unknown, unknown>> {
  const open = async (table: TargetContext["table"]): Promise<Previewer> => {
    const asJson = jsonWriter({ kind: "row", fields: table.columns });
    const own = await sink.createPreviewer?.(options, { ...context, table });
    return (
      own ?? { preview: (batch, count) => sliceRows(batch, 0, Math.min(count, countRows(batch))).rows.map(asJson) }
    );
  };
  let previewer = await open(context.table);
  let left = context.rows;
  return {
    async write(batch) {
      const lines = await previewer.preview(batch, left);
      left -= lines.length;
      if (lines.length > 0) host.emit({ type: "previewed", lines });
    },
    prepareCommit: () => undefined,
    async applySchemaChange({ after }) {
      const earlier = previewer;
      previewer = await open({ ...after, evolves: true });
      await earlier.close?.();
    },
    close: () => previewer.close?.(),
  };
}
