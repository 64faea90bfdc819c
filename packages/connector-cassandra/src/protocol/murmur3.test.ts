import fc from "fast-check";
import { expect, test } from "vitest";
import { useCassandra } from "../harness.fixture.ts";
import { murmur3Token } from "./murmur3.ts";

const db = await useCassandra();

test("keys of every length have the token that the server gives them", async () => {
  await db.run("CREATE TABLE keys (k blob PRIMARY KEY)");
  for (let length = 1; length <= 50; length++) {
    for (const key of fc.sample(fc.uint8Array({ minLength: length, maxLength: length }), {
      seed: length,
      numRuns: 4,
      unbiased: true,
    })) {
      await db.run(`INSERT INTO keys (k) VALUES (0x${Buffer.from(key).toString("hex")})`);
    }
  }
  const rows = await db.values("SELECT k, token(k) FROM keys");
  expect(rows.length).toBeGreaterThan(190);
  for (const [key, token] of rows) {
    expect(murmur3Token(new DataView(key.buffer), key.byteOffset, key.byteOffset + key.length)).toBe(
      Number(String(token)),
    );
  }
});
