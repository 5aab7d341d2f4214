import { extname } from "node:path";

const BY_ENDING: Record<string, string> = {
  ".csv": "text/csv",
  ".gif": "image/gif",
  ".html": "text/html",
  ".ics": "text/calendar",
  ".jpeg": "image/jpeg",
  ".jpg": "image/jpeg",
  ".json": "application/json",
  ".md": "text/markdown",
  ".mp4": "video/mp4",
  ".pdf": "application/pdf",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".txt": "text/plain",
  ".webp": "image/webp",
  ".zip": "application/zip",
};

/** The type is part of the digest, so it comes from this table and never from the machine's own. */
export const mediaTypeOf = (file: string): string =>
  BY_ENDING[extname(file).toLowerCase()] ?? "application/octet-stream";
