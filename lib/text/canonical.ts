import canonicalize from "canonicalize";
import { sha256 } from "./digest.ts";

/** The RFC 8785 form of a JSON object. */
export const canonicalJson = (value: object): string => canonicalize(value) as string;

export const digestOf = (value: object): string => sha256(canonicalJson(value));
