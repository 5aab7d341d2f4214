import { expect, it } from "vitest";
import { countWrite } from "./write-limit.ts";

it("says how long to wait, and lets an agent write again then, however often it tried", () => {
  countWrite("scout", 1, 0);
  expect(() => countWrite("scout", 1, 15_000)).toThrow("in 45 seconds");
  expect(() => countWrite("scout", 1, 59_999)).toThrow("in 1 second.");
  expect(() => countWrite("scout", 1, 60_000)).not.toThrow();
});
