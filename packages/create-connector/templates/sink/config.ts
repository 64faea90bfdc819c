import { defineOptions, z } from "@outfall/connector-api";

export const acmeOptions = defineOptions({
  path: z.string().min(1).describe("The folder to write to. It is created if it does not exist."),
});

export type AcmeOptions = z.output<typeof acmeOptions>;
