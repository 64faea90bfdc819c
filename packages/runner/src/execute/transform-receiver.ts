import { ConnectorError, type Transformer } from "@outfall/connector-api";
import { inStage } from "../failure.ts";
import type { TaskHost } from "./host.ts";
import type { Receiver } from "./receiver.ts";

export function transformReceiver(label: string, transformer: Transformer, next: Receiver, host: TaskHost): Receiver {
  return {
    async write(input) {
      const output = await inStage(label, () => transformer.transform(input));
      const dropped = input.rows.length - output.rows.length;
      if (dropped > 0) host.emit({ type: "filtered", rows: dropped });
      if (output.rows.length > 0) await next.write(output);
    },
    async applySchemaChange(change) {
      const following = await inStage(label, () => {
        if (!transformer.applySchemaChange) {
          throw new ConnectorError("The input's schema changed, which it cannot follow.");
        }
        return transformer.applySchemaChange(change);
      });
      if (following) await next.applySchemaChange(following);
    },
  };
}
