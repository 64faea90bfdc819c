// For code that loads or extends the runner: tools, listeners and engines.

export { identifyingOptions } from "./options/identity.ts";
export { type OptionSummary, type OptionsSummary, summarizeOptions } from "./options/summary.ts";
export { API_VERSION } from "./plugin/context.ts";
export { defineEngine, type Engine, type Launch } from "./plugin/engine.ts";
export { defineListener, type JobEvent, type JobEventDetails, type Listener } from "./plugin/listener.ts";
export {
  PLUGIN_KINDS,
  type Plugin,
  type PluginKind,
  PROVIDED_KINDS,
  type Provided,
  type ProvidedKind,
} from "./plugin/plugin.ts";
export { summarizeContract } from "./plugin/write-contract.ts";
