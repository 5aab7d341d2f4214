import { useEffect, useEffectEvent } from "react";

// Speech input can set off single keys by accident, so they can be turned off.
const SETTING = "gatebook.keys";
export const areKeysOn = (): boolean => localStorage.getItem(SETTING) !== "off";
export const setKeysOn = (on: boolean): void => localStorage.setItem(SETTING, on ? "on" : "off");

const isTyping = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches("textarea, select, input:not([type=checkbox], [type=radio])");

/** Single-key shortcuts. They do nothing while the operator types, or while a dialog is open. */
export function useKeys(keys: Record<string, ((event: KeyboardEvent) => void) | false>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const handle = keys[event.key];
    if (!handle || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    if (event.key !== "Escape" && (isTyping(event.target) || !areKeysOn())) return;
    event.preventDefault();
    handle(event);
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  }, []);
}
