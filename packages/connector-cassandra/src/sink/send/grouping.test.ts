import fc from "fast-check";
import { expect, test } from "vitest";
import { groupRows } from "./grouping.ts";
import { RowBuffer } from "./row-buffer.ts";

const limits = { batchBytes: 5120, batchPartitions: 10, mutationBytes: 16 * 1024 * 1024 };

test("each row is in one request, with others of the same replicas and within the limits", () => {
  const row = fc.record({ key: fc.nat(60), size: fc.oneof(fc.nat(300), fc.nat(100_000)) });
  const property = fc.property(fc.array(row, { maxLength: 300, size: "max" }), (given) => {
    const rest = { end: 1, statements: 2, timeAt: 3, batch: { rows: [] }, index: 4 };
    const rows = given.map(({ key, size }, start) => ({ token: (key - 30) * 2 ** 58, size, start, ...rest }));
    const buffer = new RowBuffer();
    for (const row of rows) buffer.add(row, row.batch, row.index);
    const groups = [...groupRows(buffer, { replicasOf: (token) => `node${token % 3}` }, limits)];

    expect(groups.flatMap((group) => group.rows).sort((a, b) => a.start - b.start)).toEqual(rows);
    for (const { rows: group, replicas } of groups) {
      const partitions = new Set(group.map(({ token }) => token)).size;
      const size = group.reduce((sum, member) => sum + member.size, 0);
      expect(new Set(group.map(({ token }) => `node${token % 3}`))).toEqual(new Set([replicas]));
      expect(partitions).toBeLessThanOrEqual(10);
      // Only a partition that has a request to itself may go on in another.
      if (partitions > 1)
        expect(rows.filter(({ token }) => group.some((own) => own.token === token))).toHaveLength(group.length);
      if (group.length > 1) expect(size).toBeLessThanOrEqual(partitions > 1 ? 5120 : 65_536);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
