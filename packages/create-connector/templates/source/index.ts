export type { AcmeOptions } from "./config.ts";
export { acmeSource } from "./factory.ts";
