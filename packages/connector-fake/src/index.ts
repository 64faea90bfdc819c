export type { FakeOptions } from "./config.ts";
export { fakeSource } from "./factory.ts";
