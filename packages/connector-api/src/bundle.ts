// The root and all subpaths are built into this one module, because each extra module slows the start of every job.
// The type declarations keep the subpaths apart.

export * from "./bytes.ts";
export * from "./fs.ts";
export * from "./host.ts";
export * from "./index.ts";
export * from "./options.ts";
export * from "./values.ts";
