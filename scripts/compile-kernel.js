// Compiles the Cassandra sink's WebAssembly kernel into a source file, so that a build needs no compiler for it.
// With --check, it only fails if that file is out of date.
import { readFileSync, writeFileSync } from "node:fs";
import asc from "assemblyscript/asc";

const PACKAGE = "packages/connector-cassandra";
const TARGET = `${PACKAGE}/src/sink/encode/kernel-code.ts`;

const outputs = new Map();
const { error, stderr } = await asc.main(
  [`${PACKAGE}/kernel/index.ts`, "-O3", "--runtime", "stub", "--noAssert", "--outFile", "kernel.wasm"],
  { writeFile: (name, content) => void outputs.set(name, content) },
);
process.stderr.write(stderr.toString());
if (error) throw error;

const text = `// Generated from the folder \`kernel\` by \`pnpm generate\`. Do not edit.

/** A WebAssembly module, in base64. */
export const KERNEL_CODE = \`
${Buffer.from(outputs.get("kernel.wasm"))
  .toString("base64")
  .replace(/.{1,120}/g, "$&\n")}\`;
`;
if (!process.argv.includes("--check")) writeFileSync(TARGET, text);
else if (readFileSync(TARGET, "utf8") !== text) throw new Error(`${TARGET} is out of date. Run "pnpm generate".`);
