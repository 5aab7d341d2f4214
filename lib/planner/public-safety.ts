import type { Issue } from "../errors.ts";
import { firstIssues, formatPath, HIDDEN_KEY, keyName, MAX_ISSUES } from "../text/issues.ts";
import { findCredential } from "./credentials.ts";
import { namesPrivateMaterial } from "./private-keys.ts";
import { PLAN_LIMITS } from "./vocabulary.ts";

// A path starts a word, so https://example.com/home/about is not one.
const UNIX_HOME = /(?<![\w.~%-])(?:(?:\/var|\/usr|\/mnt\/[a-z]|\/[a-z])?\/(?:home|Users)\/[^\s/]|\/root\/|~[/\\][\w.])/;
const WINDOWS_HOME = /\b[a-z]:[\\/]{1,2}(?:users|documents and settings)[\\/]/i;
const MARKER = /(?<![a-z\d])(?:restricted|sensitive)-value(?![a-z\d])/i;

/** The kind of private material in a text, or null. */
export function findPrivateMaterial(text: string): string | null {
  if (UNIX_HOME.test(text) || WINDOWS_HOME.test(text)) return "a home-directory path";
  return MARKER.test(text) ? "a marker of private material" : findCredential(text);
}

export type Inspection = {
  issues: Issue[];
  /** The keys that were refused for naming private material. */
  privateKeys: string[];
};

/** One walk over every key and value. `textProblem` adds the caller's own rule for each text. */
export function inspect(root: unknown, textProblem: (text: string) => string | null = () => null): Inspection {
  const issues: Issue[] = [];
  const privateKeys = new Set<string>();
  const harmlessKeys = new Set<string>();
  const path: (string | number)[] = [];

  function report(message: string): void {
    if (issues.length <= MAX_ISSUES) issues.push({ path: formatPath(path), message });
  }

  function visitText(text: string): boolean {
    const material = findPrivateMaterial(text);
    const problem = material ? `holds ${material}, which must be removed` : textProblem(text);
    if (problem) report(problem);
    return problem === null;
  }

  /** False when the key is refused. Its value is then left unread, since even the keys inside it are private. */
  function visitKey(key: string, value: unknown): boolean {
    path.push(HIDDEN_KEY);
    const clean = visitText(key);
    path[path.length - 1] = key;
    if (!clean) return false;
    if (!namesPrivateMaterial(key)) {
      harmlessKeys.add(key);
    } else if (typeof value === "string" || (typeof value === "object" && value !== null)) {
      report("names private material, so it must be removed");
      if (privateKeys.size < MAX_ISSUES) privateKeys.add(keyName(key));
      return false;
    }
    return true;
  }

  function visit(value: unknown): void {
    if (typeof value === "string") visitText(value);
    else if (typeof value !== "object" || value === null) return;
    else if (path.length >= PLAN_LIMITS.depth) report(`is nested more than ${PLAN_LIMITS.depth} levels deep`);
    else if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++) {
        path.push(index);
        visit(value[index]);
        path.pop();
      }
    } else {
      for (const [key, entry] of Object.entries(value)) {
        if (harmlessKeys.has(key) ? path.push(key) : visitKey(key, entry)) visit(entry);
        path.pop();
      }
    }
  }

  visit(root);
  return { issues: firstIssues(issues), privateKeys: [...privateKeys].sort() };
}

/** Every key that names private material, and every text that holds some, at any depth. No issue repeats any of it. */
export const publicSafetyIssues = (value: unknown): Issue[] => inspect(value).issues;
