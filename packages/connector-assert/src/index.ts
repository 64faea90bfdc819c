export type { AssertOptions } from "./config.ts";
export { assertSink } from "./factory.ts";
