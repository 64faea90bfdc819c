export function ascending<T>(a: T, b: T): number {
  return Number(a > b) - Number(a < b);
}
