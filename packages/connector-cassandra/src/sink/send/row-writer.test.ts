import { expect, test } from "vitest";
import { listToWrite } from "./row-writer.ts";

const list = (text, ...times) => ({ bytes: Buffer.from(text), stamps: times.map((at) => ({ writtenAt: BigInt(at) })) });

test.each([
  ["keeps its times in an empty target", undefined, undefined, list("ab", 40, 60)],
  ["keeps its times over an older list", list("x", 10), undefined, list("ab", 40, 60)],
  ["is left out where it is already", list("ab", 40, 60), list("ab", 40, 60), undefined],
  ["gives way to a newer list", list("x", 61), undefined, undefined],
  ["moves past a list that it has outgrown", list("a", 40), undefined, list("ab", 41, 60)],
  ["moves past an attempt that may still arrive", undefined, list("ab", 40, 60), list("ab", 61, 61)],
])("a list %s", (_, found, sent, expected) => {
  expect(listToWrite(list("ab", 40, 60), found, sent)).toEqual(expected);
});
