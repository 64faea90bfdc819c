import { ConnectorError, type Rejection, type RowBatch, tableId } from "@outfall/connector-api";
import { inStage } from "../failure.ts";
import type { TransformStep } from "../plan/plan.ts";
import { fromRejection } from "./bad-rows.ts";
import { instantiate } from "./instantiate.ts";
import type { ChainTools, Receiver } from "./receiver.ts";

export async function openTransform(step: TransformStep, next: Receiver, tools: ChainTools): Promise<Receiver> {
  const { label, nodeId } = step;
  let { table } = step;
  let rejected = 0;
  const reject = (rejection: Rejection): void => {
    tools.reject(nodeId, fromRejection(label, table, rejection));
    rejected++;
  };
  const { plugin, options } = await instantiate(step, tools.host.registry);
  const context = { ...tools.context(label, tableId(table)), table, reject };
  const transformer = await tools.resources.open(label, () => plugin.createTransformer(options, context));

  return {
    async write(input) {
      rejected = 0;
      tools.count(nodeId, "received", input.rows.length);
      const output = await inStage(label, async () => checked(input, await transformer.transform(input)));
      const dropped = input.rows.length - output.rows.length - rejected;
      if (dropped > 0) tools.count(nodeId, "filtered", dropped);
      tools.count(nodeId, "passed", output.rows.length);
      if (output.rows.length > 0) await next.write(output);
    },
    async applySchemaChange(change) {
      const following = await inStage(label, () => {
        if (!transformer.applySchemaChange) {
          throw new ConnectorError("The input's schema changed, which it cannot follow.");
        }
        return transformer.applySchemaChange(change);
      });
      table = change.after;
      if (following) await next.applySchemaChange(following);
    },
  };
}

function checked(input: RowBatch, output: RowBatch): RowBatch {
  const { rows, kinds, origin } = output;
  const lostKinds = kinds ? kinds.length !== rows.length : input.kinds?.some((kind) => kind !== "INSERT");
  if (lostKinds && rows.length > 0) {
    throw new ConnectorError("It does not give each row its kind, so an update or delete could pass for an insert.");
  }
  if (origin?.numbers?.length === rows.length) return output;
  return { ...output, origin: input.origin && { ...input.origin, numbers: undefined } };
}
