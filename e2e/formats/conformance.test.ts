import * as suites from "../../packages/connector-file/src/conformance.fixture.ts";

// connector-file's own tests cover CSV.
const others = (formats) => Object.keys(formats).filter((name) => name !== "csv");

for (const format of others(suites.SINKS)) suites.testSinkFormat(format);
for (const variant of others(suites.SOURCES)) suites.testSourceFormat(variant);
suites.testDebeziumSource();
