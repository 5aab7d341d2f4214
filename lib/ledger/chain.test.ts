import { createHash } from "node:crypto";
import { expect, it } from "vitest";
import { EMPTY_HEAD, seal } from "./chain.ts";
import { readEvent } from "./events.ts";

const stamp = { at: "2026-06-01T09:00:00.000Z", actor: { kind: "system", name: "Gatebook" } };
const changes = [{ type: "paused", note: "a\0b" }, { type: "resumed" }];

it("hashes each event's canonical form onto the hash before it", () => {
  const [first, second] = seal(EMPTY_HEAD, changes, stamp);
  const body = '{"actor":{"kind":"system","name":"Gatebook"},"at":"2026-06-01T09:00:00.000Z","seq":2,"type":"resumed"}';
  expect(second).toMatchObject({ body, hash: createHash("sha256").update(first.hash).update(body).digest("hex") });
  expect(readEvent(first.body)).toEqual(first.event);
});

it("gives the same chain whether events come together or one by one", () => {
  const [first, second] = seal(EMPTY_HEAD, changes, stamp);
  expect(seal({ seq: 1, hash: first.hash }, changes.slice(1), stamp)).toEqual([second]);
});
