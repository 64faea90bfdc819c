export type { AcmeOptions } from "./config.ts";
export { acmeSink } from "./factory.ts";
