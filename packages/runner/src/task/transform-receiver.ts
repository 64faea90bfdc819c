import {
  ConnectorError,
  otherHalfOf,
  type Rejection,
  type RowBatch,
  type Table,
  tableId,
  withOtherHalf,
} from "@outfall/connector-api";
import { countRows, expires, isNumbered, withParts } from "@outfall/connector-api/bytes";
import { inStage } from "../model/errors.ts";
import { instantiate } from "../plan/instantiate.ts";
import type { TransformStep } from "../plan/plan.ts";
import type { ChainContext, Receiver } from "./receiver.ts";
import { fromRejection } from "./rows/bad-rows.ts";
import { withoutForbiddenNulls } from "./rows/not-null.ts";
import { cutAfterLoneHalves, isolateUpdates, joinBatches, pairHalves } from "./rows/updates.ts";

export async function openTransform(step: TransformStep, next: Receiver, tools: ChainContext): Promise<Receiver> {
  const { label, nodeId } = step;
  let { table, output: outputTable = { columns: [] } } = step;
  let rejected = 0;
  /** Set while the transformer works on an update: the first rejection of either half. */
  let update: { rejection?: Rejection } | undefined;
  const rejectFrom = (shape: Table, rejection: Rejection): void => {
    tools.reject(nodeId, fromRejection(label, shape, rejection));
    rejected++;
  };
  const reject = (rejection: Rejection): void => {
    if (update) update.rejection ??= rejection;
    else rejectFrom(table, rejection);
  };
  const { plugin, options } = await instantiate(step, tools.host.registry);
  const context = { ...tools.context(label, tableId(table)), table, reject };
  const transformer = await tools.resources.open(label, () => plugin.createTransformer(options, context));

  async function transform(input: RowBatch): Promise<RowBatch[]> {
    const current: typeof update = otherHalfOf(input, 0) === undefined ? undefined : {};
    update = current;
    const output = checked(input, await transformer.transform(input));
    if (table.hasExpiry && !(outputTable.hasExpiry && output.writeTimes) && countRows(output) > 0 && expires(input)) {
      const cause = "The input has values that expire, and this transform does not pass their expiry on.";
      throw new ConnectorError(`${cause} Give the sink a TTL of its own.`);
    }
    if (!current) return cutAfterLoneHalves(output);
    if (!current.rejection) return pairHalves(output, outputTable, plugin.filtersByKind ?? false);
    for (const half of withOtherHalf({ ...current.rejection, batch: input })) rejectFrom(table, half);
    return [];
  }

  return {
    async write(input) {
      rejected = 0;
      tools.count(nodeId, "received", countRows(input));
      const outputs = await inStage(label, async () => {
        const parts: RowBatch[] = [];
        for (const part of isolateUpdates(input)) parts.push(...(await transform(part)));
        const rejectOutput = (rejection: Rejection): void => rejectFrom(outputTable, rejection);
        return joinBatches(parts).map((batch) => withoutForbiddenNulls(batch, outputTable, rejectOutput));
      });
      const passed = outputs.reduce((sum, output) => sum + countRows(output), 0);
      const dropped = countRows(input) - passed - rejected;
      if (dropped > 0) tools.count(nodeId, "filtered", dropped);
      tools.count(nodeId, "passed", passed);
      for (const output of outputs) if (countRows(output) > 0) await next.write(output);
    },
    async applySchemaChange(change) {
      const following = await inStage(label, () => {
        if (!transformer.applySchemaChange) {
          throw new ConnectorError("The input's schema changed, which this transform cannot follow.");
        }
        return transformer.applySchemaChange(change);
      });
      table = change.after;
      outputTable = following?.after ?? outputTable;
      if (following) await next.applySchemaChange(following);
    },
  };
}

function checked(input: RowBatch, output: RowBatch): RowBatch {
  const { kinds, origin } = output;
  const count = countRows(output);
  const lostKinds = kinds ? kinds.length !== count : input.kinds?.some((kind) => kind !== "INSERT");
  if (lostKinds && count > 0) {
    throw new ConnectorError("The output lacks the row kinds, so an update or delete could be taken for an insert.");
  }
  if (isNumbered(origin, count)) return output;
  return withParts(output, { origin: input.origin && { ...input.origin, numbers: undefined } });
}
