import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { requireAnchor, requireThread } from "./address.ts";
import { readCommentsFile } from "./comments-file.ts";
import { monitorPacket } from "./monitor.ts";

const THREAD = "https://github.com/acme/relay/issues/12";
const thread = requireThread(THREAD);
const anchor = requireAnchor(thread, `${THREAD}#issuecomment-50`);

const comment = (id, author, author_association, second = id, page = THREAD) => ({
  author,
  author_association,
  created_at: new Date(Date.UTC(2026, 2, 1, 9, 0, second)).toISOString(),
  url: `${page}#issuecomment-${id}`,
  body: "A-BODY",
});
const ours = comment(50, "acme_example", "MEMBER");

const asRest = ({ author, url, ...rest }) => ({
  ...rest,
  user: author && { login: author },
  html_url: url,
  url: "https://api.github.com/repos/acme/relay/issues/comments/1",
});
const asGh = ({ author, author_association, created_at, ...rest }) => ({
  ...rest,
  id: "IC_node",
  author: { login: author ?? "" },
  authorAssociation: author_association,
  createdAt: created_at,
});
const SHAPES = [
  (list) => list,
  (list) => list.map(asRest),
  (list) => [list.slice(0, 2).map(asRest), list.slice(2).map(asRest)],
  (list) => ({ comments: list.map(asGh) }),
];

const check = (value) =>
  monitorPacket(thread, anchor, { file: readCommentsFile(JSON.stringify(value), "c.json") }, new Date(0));

describe("saved comments", () => {
  it.each([
    ["an owner", 1, comment(51, "lead", "OWNER")],
    ["a collaborator under /pull", 1, comment(51, "lead", "COLLABORATOR", 51, "https://github.com/Acme/RELAY/pull/12")],
    ["a reply in the anchor's second", 1, comment(51, "lead", "MEMBER", 50)],
    ["an earlier comment in that second", 0, comment(49, "lead", "MEMBER", 50)],
    ["an old comment edited later", 0, { ...comment(9, "lead", "OWNER"), updated_at: "2027-01-01T00:00:00Z" }],
    ["an earlier time in another zone", 0, { ...comment(9, "lead", "OWNER"), created_at: "2026-03-01T10:00:00+02:00" }],
    ["the anchor's author", 0, comment(51, "ACME_Example", "MEMBER")],
    ["a bot", 0, comment(51, "triage[bot]", "MEMBER")],
    ["a bot known by its type", 0, { ...asRest(comment(51, "x", "MEMBER")), user: { login: "x", type: "Bot" } }],
    ["a contributor", 0, comment(51, "newcomer", "CONTRIBUTOR")],
    ["another thread", 0, comment(51, "lead", "OWNER", 51, `${THREAD}0`)],
    ["another site", 0, comment(51, "lead", "OWNER", 51, "https://example.com/acme/relay/issues/12")],
  ])("counts %s as %i from maintainers", (_, expected, other) => {
    expect(check([ours, other])).toMatchObject({ ok: true, maintainer_reply_count: expected });
  });

  it("says what it left out", () => {
    const reply = comment(51, "lead", "OWNER");
    const packet = check([ours, reply, reply]);
    expect(packet.validation.warnings).toEqual([expect.stringMatching(/^Left out 1 comment:/)]);
    expect(packet.reply_signals[1].gated_fields_present).toEqual(["body"]);
  });

  it.each([[[]], [[comment(500, "lead", "OWNER")]], [[comment(50, "lead", "OWNER", 50, `${THREAD}0`)]]])(
    "does not call a list without the anchor quiet",
    (list) => {
      const unknown = { ok: false, maintainer_reply_count: null, recommended_action: "resolve_error_and_retry" };
      expect(check(list)).toMatchObject(unknown);
    },
  );

  it.each([
    [{ message: "Not Found" }, /an error from GitHub/],
    [{ comments: 3 }, /no list of comments/],
    [null, /no list of comments/],
    [[ours, "text"], /comment 2 of c.json: it must be an object/],
    [[{ ...ours, author_association: undefined }], /author_association: is required/],
    [[{ ...ours, created_at: "yesterday" }], /created_at: must be a time/],
  ])("refuses %j", (value, message) => expect(() => check(value)).toThrow(message));

  it("gives one answer for every shape, order and repetition, and never a body", () => {
    const others = fc.uniqueArray(
      fc.record({
        id: fc.integer({ min: 1, max: 99 }).filter((id) => id !== 50),
        author: fc.constantFrom("lead", "newcomer", "acme_example", "ci[bot]", null),
        association: fc.constantFrom("OWNER", "MEMBER", "COLLABORATOR", "CONTRIBUTOR", "NONE"),
        page: fc.constantFrom(THREAD, THREAD, `${THREAD}3`),
      }),
      { selector: ({ id }) => id },
    );
    fc.assert(
      fc.property(others, fc.nat(20), (list, at) => {
        const after = list.filter(({ id, page }) => id > 50 && page === THREAD);
        const maintainers = after.filter(
          ({ author, association }) => !/acme|bot/.test(author) && !/CONTRIBUTOR|NONE/.test(association),
        );
        // Ten ids share each second.
        const comments = list.map((c) => comment(c.id, c.author, c.association, c.id - (c.id % 10), c.page));
        for (const shape of SHAPES) {
          const packet = check(shape([...comments.toSpliced(at, 0, ours), ...comments.slice(at)]));
          expect(packet.new_public_reply_count).toBe(after.length);
          expect(packet.maintainer_reply_count).toBe(maintainers.length);
          expect(JSON.stringify(packet)).not.toContain("A-BODY");
        }
      }),
      { seed: 12, numRuns: 150 },
    );
  });

  it("refuses any other JSON with an error of ours", () => {
    fc.assert(
      fc.property(fc.jsonValue(), (value) => {
        try {
          return check(value).ok === false;
        } catch (error) {
          return error.name === "GatebookError";
        }
      }),
      { seed: 13, numRuns: 300 },
    );
  });
});
