// What the unit tests use of Node. @types/node would also give the browser's code Node's globals and timers.
declare module "node:test" {
  export function test(name: string, body: () => void | Promise<void>): void;
  export const mock: { timers: { enable(options: { apis: string[] }): void; tick(milliseconds: number): void } };
}

declare module "node:assert/strict" {
  export function ok(value: unknown, message?: string): asserts value;
  export function equal(actual: unknown, expected: unknown, message?: string): void;
  export function throws(body: () => unknown, message: RegExp): void;
  export function deepEqual(actual: unknown, expected: unknown, message?: string): void;
}
