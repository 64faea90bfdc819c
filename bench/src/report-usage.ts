// Loaded with `node --import` into each measured process.
import { writeSync } from "node:fs";

const USAGE_DESCRIPTOR = 3;

process.on("exit", () => writeSync(USAGE_DESCRIPTOR, JSON.stringify(process.resourceUsage())));
