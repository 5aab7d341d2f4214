import { useSyncExternalStore } from "react";

const neverChanges = () => () => {};

/** False on the server and until the page's script has taken over. */
export const useHydrated = (): boolean =>
  useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
