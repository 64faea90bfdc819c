import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteWriter } from "./byte-writer.ts";

test("copy keeps every byte, also where eight of them make a NaN", () => {
  const byte = fc.oneof(fc.constantFrom(0x00, 0x7f, 0x80, 0xf1, 0xff), fc.nat(255));
  const bytes = fc.oneof(fc.array(byte, { maxLength: 20 }), fc.array(byte, { minLength: 250, maxLength: 270 }));
  const property = fc.property(bytes, (wanted) => {
    const out = new ByteWriter(1);
    out.int8(7);
    out.copy(new DataView(Uint8Array.of(1, 2, ...wanted, 3).buffer, 1), 1, 1 + wanted.length);
    expect([...out.buffer.subarray(0, out.length)]).toEqual([7, ...wanted]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
