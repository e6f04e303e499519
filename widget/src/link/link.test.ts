import { equal } from "node:assert/strict";
import { mock, test } from "node:test";
import { Link } from "./link";
import type { TransportEvents } from "./transport";

test("with only a comm, a slow answer is no outage, but a long silence is", () => {
  const { timers } = mock;
  timers.enable({ apis: ["setTimeout"] });
  let kernel: TransportEvents | undefined;
  const comm = (events: TransportEvents) => {
    kernel = events;
  };
  const link = new Link("view", { comm }, { hello: () => ({}), message() {} });
  link.start();
  kernel?.opened({ send() {}, close() {} });
  kernel?.message('{"type":"welcome"}');

  link.ping();
  timers.tick(1500);
  equal(link.connection.value, "live");
  timers.tick(1500);
  equal(link.connection.value, "waiting");
  kernel?.message('{"type":"pong"}');
  equal(link.connection.value, "live");
});
