import { type Cell, liftCell, newest } from "./cell.ts";

/**
 * What to write so that the target holds the wanted list once. Its elements cannot be merged with those that are
 * there, so the newer of the two lists wins as a whole. A write replaces only elements that are older than all of its
 * own, so it is moved past the list that is there, and past an earlier attempt that may still arrive.
 */
export function placeList(wanted: Cell, found: Cell | undefined, sent: Cell | undefined): Cell | undefined {
  const wantedAt = newest(wanted.stamps)?.writtenAt ?? 0n;
  const foundAt = newest(found?.stamps ?? [])?.writtenAt;
  const isSame = wanted.bytes !== null && found?.bytes?.equals(wanted.bytes);
  if (foundAt !== undefined && (foundAt > wantedAt || (foundAt === wantedAt && isSame))) return undefined;

  const obstacle = newest([...(found?.stamps ?? []), ...(sent?.stamps ?? [])]);
  return obstacle ? liftCell(obstacle.writtenAt + 1n, wanted) : wanted;
}
