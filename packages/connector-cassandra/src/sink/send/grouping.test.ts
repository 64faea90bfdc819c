import fc from "fast-check";
import { expect, test } from "vitest";
import { groupRows } from "./grouping.ts";
import { RowBuffer } from "./row-buffer.ts";

const limits = { batchBytes: 5120, batchPartitions: 10, mutationBytes: 16 * 1024 * 1024 };

test("each row is in one request, with others of the same replicas and within the limits", () => {
  const row = fc.record({ key: fc.nat(60), size: fc.oneof(fc.nat(300), fc.nat(100_000)) });
  const property = fc.property(fc.array(row, { maxLength: 300, size: "max" }), (given) => {
    const buffer = new RowBuffer();
    const batches = [{ rows: [] }, { rows: [[]] }];
    const rows = given.map(({ key, size }, index) => {
      const start = buffer.bytes.length;
      buffer.bytes.int32(index);
      const sent = { start, end: start + 4, statements: 2, timeAt: 3, batch: batches[key % 2], index };
      const row = { ...sent, token: (key - 30) * 2 ** 58, size };
      buffer.add(row, row.batch, index);
      return { ...row, sent };
    });
    const packed = [...groupRows(buffer, { replicasOf: (token) => `node${token % 3}` }, limits)].map((group) => ({
      ...group,
      request: buffer.pack(group.rows, { type: "UNLOGGED", consistency: "ONE" }),
    }));
    buffer.clear();
    const groups = packed.map((group) => ({ ...group, rows: group.rows.map((index) => rows[index]) }));

    expect(groups.flatMap((group) => group.rows).sort((a, b) => a.start - b.start)).toEqual(rows);
    for (const { rows: group, request } of groups) {
      expect(request.rows()).toEqual(group.map(({ sent }) => sent));
      expect(group.map((_, at) => request.frame.readInt32BE(12 + 4 * at))).toEqual(group.map(({ index }) => index));
    }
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
