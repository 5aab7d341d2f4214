import { expect, it } from "vitest";
import { openDesk } from "../../../test/support/desk.ts";
import { inviteOperator, readInvitation } from "../access/invitations.ts";
import { freshLink, signIn, startLink } from "../access/sign-in.ts";
import { revivePaused } from "./revive.ts";

const tokenOf = (link) => new URL(link).searchParams.get("token");

it("honours no invitation or sign-in link, since each may have been used or cancelled since", async () => {
  const desk = await openDesk();
  const links = [await startLink(desk, "operator"), await freshLink(desk)];
  const invitation = tokenOf((await inviteOperator(desk.operator)).link);
  expect(await readInvitation(desk, invitation)).toBeDefined();

  await desk.store.write((transaction) => revivePaused(transaction, "Restored."));
  expect(await readInvitation(desk, invitation)).toBeUndefined();
  for (const link of links) expect(await signIn(desk, tokenOf(link))).toBeNull();
});
