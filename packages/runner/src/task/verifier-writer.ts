import { ConnectorError, type SinkWriter, type VerifierContext } from "@outfall/connector-api";
import type { PluginOf } from "../plan/registry.ts";
import type { TaskHost } from "./host.ts";

/** A sink's verifier in the shape of a writer. It tells the host of each difference. */
export async function openVerifier(
  sink: PluginOf<"sink">,
  options: unknown,
  context: VerifierContext,
  host: TaskHost,
): Promise<SinkWriter<unknown, unknown>> {
  if (!sink.createVerifier) throw new ConnectorError("It cannot verify.");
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
