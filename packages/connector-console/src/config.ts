import { defineOptions, z } from "@outfall/connector-api";

const LONGEST_TIMER_MS = 2 ** 31 - 1;

export const consoleOptions = defineOptions({
  "log.print.data": z.boolean().default(true).describe("Whether to print the rows. The row type is always printed."),
  "log.print.delay.ms": z.int().min(0).max(LONGEST_TIMER_MS).default(0).describe("The pause after each row, in ms."),
});

export type ConsoleOptions = z.output<typeof consoleOptions>;
