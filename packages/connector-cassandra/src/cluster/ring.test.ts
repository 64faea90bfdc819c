import { expect, test, vi } from "vitest";
import { times, useCassandra } from "../harness.fixture.ts";
import { Ring } from "./ring.ts";

const { client, options } = await useCassandra();

test("a token belongs to the range that the driver finds for it", () => {
  // One node owns the whole ring, so each of its real ranges is given an owner of its own.
  const ranges = [...client.metadata.getTokenRanges()];
  const ownerOf = (token) => String(ranges.findIndex((range) => range.contains(token)));
  vi.spyOn(client.metadata, "getReplicas").mockImplementation((_, token) => [{ address: ownerOf(token) }]);
  const ring = new Ring({ client, keyspace: options.keyspace });
  ring.refresh();

  const tokens = times(2001, (step) => BigInt(step - 1000) * (2n ** 63n / 1000n));
  const found = tokens.map((token) => ownerOf(ring.replicasOf(Number(token)).routingKey));
  expect(found).toEqual(tokens.map((token) => ownerOf(client.metadata.newToken(String(token)))));
  expect(new Set(found).size).toBeGreaterThan(1);
});
