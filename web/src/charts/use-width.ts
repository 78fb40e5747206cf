import { type RefCallback, useCallback, useState } from "react";

/** An element's width, so that a chart is drawn at its real size and its text is never scaled. */
export function useWidth(): [RefCallback<Element>, number] {
  const [width, setWidth] = useState(400);
  const measure = useCallback((element: Element | null) => {
    if (!element) return undefined;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return [measure, width];
}
