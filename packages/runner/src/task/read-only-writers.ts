import { ConnectorError, type SinkWriter, type VerifierContext } from "@outfall/connector-api";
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
    prepareCommit: () => undefined,
    applySchemaChange() {
      throw new ConnectorError("The input's schema changed, and rows of several shapes cannot be verified.");
    },
    close: () => verifier.close?.(),
  };
}
