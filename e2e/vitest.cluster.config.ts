import { project } from "../vitest.shared.ts";

export default project("cluster/*.test.ts");
