import { project } from "../../vitest.shared.ts";

export default project("src/**/*.test.ts");
