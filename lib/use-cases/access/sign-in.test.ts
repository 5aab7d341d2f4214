import { expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { refusalOf, sentences } from "../../../test/support/history.ts";
import { DAY, MINUTE } from "../../text/duration.ts";
import { renameOperator } from "./operators.ts";
import { authenticateOperator, freshLink, signIn, signOut, startLink } from "./sign-in.ts";

const follow = (desk, link) => signIn(desk, new URL(link).searchParams.get("token"));
const works = async (desk, link) => (await follow(desk, link)) !== null;

it("lets the start link serve any number of browsers, for a day or until the next start", async () => {
  const desk = await openDesk();
  const [old, link] = [await startLink(desk, "unused"), await startLink(desk, "unused")];
  desk.advance(DAY - 1);
  expect([await works(desk, old), await works(desk, link), await works(desk, link)]).toEqual([false, true, true]);
  desk.advance(1);
  expect(await works(desk, link)).toBe(false);
});

it("lets it work once on a team's server, whose log others read", async () => {
  const desk = await openDesk({ GATEBOOK_PUBLIC_URL: "https://gate.example.com" });
  const link = await startLink(desk, "unused");
  expect([await works(desk, link), await works(desk, link)]).toEqual([true, false]);
});

it("puts a fresh link on record, and lets it work once within ten minutes", async () => {
  const desk = await openDesk();
  const [used, unused] = [await freshLink(desk), await freshLink(desk, "reviewer")];
  expect((await sentences(desk)).at(-1)).toBe("The command line made a sign-in link for reviewer.");
  expect((await refusalOf(freshLink(desk, "nobody"))).code).toBe("not_found");

  expect((await Promise.all([works(desk, used), works(desk, used)])).sort()).toEqual([false, true]);
  desk.advance(10 * MINUTE);
  expect(await works(desk, unused)).toBe(false);
});

it("keeps a session through a change of name, for 30 days or until it signs out", async () => {
  const desk = await openDesk();
  const link = await startLink(desk, "unused");
  const [kept, ended] = [await follow(desk, link), await follow(desk, link)];
  await renameOperator(desk.operator, { name: " Night shift " });
  await signOut(desk, ended);

  desk.advance(30 * DAY - 1);
  expect(await authenticateOperator(desk, kept)).toEqual({ ...desk.operator.actor, name: "Night shift" });
  for (const session of [ended, "", undefined]) expect(await authenticateOperator(desk, session)).toBeNull();
  desk.advance(1);
  expect(await authenticateOperator(desk, kept)).toBeNull();
});

it.each(["", "a\u202eb", "a".repeat(61)])("refuses the operator's name %j", async (name) => {
  const desk = await openDesk();
  expect((await refusalOf(renameOperator(desk.operator, { name }))).code).toBe("invalid_input");
});
