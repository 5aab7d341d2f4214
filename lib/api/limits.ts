import { MIB } from "../text/bytes.ts";

/** The largest request bodies. A submission holds a plan of 8 MiB at most, and its exact calls. */
export const BODY_LIMITS = { submission: 16 * MIB, other: 2 * MIB } as const;
