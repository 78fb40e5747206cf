import { useEffect } from "react";
import { href } from "./address.js";

/** Digits open the pages, `/` goes to the page's text field, and `j` and `k` walk its list. */
export function useShortcuts(pages: readonly string[]): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const target = event.target as HTMLElement;
      if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || target.closest("dialog")) return;
      const action = target.matches("input, textarea, select")
        ? whileTyping(event.key, target)
        : whileBrowsing(event.key, target, pages);
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [pages]);
}

type Action = (() => void) | undefined;

function whileTyping(key: string, field: HTMLElement): Action {
  if (key === "Escape") return () => field.blur();
  return key === "ArrowDown" && field.matches("[type=search]") ? () => move(1) : undefined;
}

function whileBrowsing(key: string, target: HTMLElement, pages: readonly string[]): Action {
  const page = pages[Number(key) - 1];
  const inList = target.matches("[data-item]");
  if (page) return () => location.assign(href(page));
  if (key === "/") return () => document.querySelector<HTMLElement>("main :is(input, textarea)")?.focus();
  if (key === "j" || (inList && key === "ArrowDown")) return () => move(1);
  if (key === "k" || (inList && key === "ArrowUp")) return () => move(-1);
  return undefined;
}

function move(by: number): void {
  const items = [...document.querySelectorAll<HTMLElement>("[data-item]")];
  items[Math.max(0, items.indexOf(document.activeElement as HTMLElement) + by)]?.focus();
}
