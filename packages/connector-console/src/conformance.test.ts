import { testSink } from "@outfall/connector-testkit";
import { consoleSink } from "./index.ts";

testSink(consoleSink, {
  createTarget: () => ({
    options: {},
    read: (printed) =>
      [...printed.matchAll(/kind=(\w+) : (.*)$/gm)].map(([, kind, values]) => {
        const [id, name, extra] = values.split(", ");
        return { kind, id: Number(id), name, extra };
      }),
  }),
});
