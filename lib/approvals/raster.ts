const SIGNATURES: Record<string, RegExp> = {
  "image/png": /^89504e470d0a1a0a/,
  "image/jpeg": /^ffd8ff/,
  "image/gif": /^474946383[79]61/,
  "image/webp": /^52494646.{8}57454250/,
};

/** Only these are shown in a page. An SVG can hold a script, so it is a download like any other file. */
export const isRasterType = (mediaType: string): boolean => Object.hasOwn(SIGNATURES, mediaType.toLowerCase());

/** The kind of raster image that the bytes really are, whatever was declared. */
export function rasterTypeOf(bytes: Uint8Array): string | undefined {
  const start = [...bytes.subarray(0, 12)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return Object.keys(SIGNATURES).find((type) => SIGNATURES[type]?.test(start));
}
