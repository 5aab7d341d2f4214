/** The files that Claude Code reads in a project, from its root. */
export const FILES = {
  settings: ".claude/settings.json",
  localSettings: ".claude/settings.local.json",
  mcp: ".mcp.json",
  loop: ".claude/loop.md",
  command: ".claude/commands/gatebook.md",
} as const;

/** Each overrides the one before it. */
export const SETTINGS_FILES = [FILES.settings, FILES.localSettings];
