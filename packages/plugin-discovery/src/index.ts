export { type Discovery, discoverPlugins } from "./discover.ts";
export { firstPartyPackage } from "./first-party.ts";
export type { BrokenPackage, InstalledPlugin } from "./manifest.ts";
