import { adjustable, defineOptions, z } from "@outfall/connector-api";

export const acmeOptions = defineOptions({
  folders: z.array(z.string().min(1)).min(1).describe("The folders to list."),
  batch_size: adjustable(z.int().min(1)).default(1000).describe("The most rows in a batch."),
});

export type AcmeOptions = z.output<typeof acmeOptions>;
