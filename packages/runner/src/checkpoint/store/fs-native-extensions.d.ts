// The version is pinned: 1.6.0, the first with types of its own, crashes Node 20 as it loads.
declare module "fs-native-extensions" {
  export function tryLock(descriptor: number): boolean;
}
