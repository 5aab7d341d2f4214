import { expect, it } from "vitest";
import { targetKey, targetProblem } from "./target.ts";

it.each(["https://example.com/t?id=4#reply", "@acme_example", "ops@example.com", "#general", "+1 555 0100"])(
  "accepts the target %s",
  (target) => expect(targetProblem(target)).toBeNull(),
);

it.each([
  "http://example.com",
  " JavaScript:alert(1)",
  "data:text/html,a",
  "ftp://example.com",
  "https:example.com",
  "https://",
  "https://me:secret@example.com",
  "ops@example.com\nBcc: all@example.com",
])("refuses the target %j", (target) => expect(targetProblem(target)).toMatch(/^must /));

it.each([
  ["@acme", " @ACME\u200b"],
  ["@acme", "＠ａｃｍｅ"],
  ["ops@example.com", "mailto:Ops@example.com"],
  ["https://example.com/t/4", "HTTPS://Example.com/T/4//"],
  ["https://example.com/t/4", "https://example.com/t/4/#reply-2"],
  ["https://example.com/t/4", "https://example.com:443/a/../t/4"],
  ["https://bücher.example/É", "https://xn--bcher-kva.example/%C3%A9"],
])("takes %s and %j for one target", (one, other) => expect(targetKey(other)).toBe(targetKey(one)));

it.each([
  ["https://example.com/item?id=4", "https://example.com/item?id=5"],
  ["https://example.com/t/4", "https://example.com/t/40"],
  ["#general", "#random"],
])("keeps %s and %s apart", (one, other) => expect(targetKey(other)).not.toBe(targetKey(one)));
