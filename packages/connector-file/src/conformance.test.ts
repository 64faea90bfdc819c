// CSV covers the local disk. The same suites run for every other format in e2e/formats.
import { testSinkFormat, testSourceFormat } from "./conformance.fixture.ts";

testSinkFormat("csv");
testSourceFormat("csv");
