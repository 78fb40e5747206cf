import { type ReactNode, useLayoutEffect } from "react";
import { Icon } from "../parts/icon.js";
import { language, useWords } from "../words/language.js";
import { stored } from "./stored.js";

/** Empty until the user chooses: the system's setting then decides. */
const theme = stored(localStorage, "theme", "");

/** The switches for language and theme. */
export function Preferences(): ReactNode {
  const words = useWords();
  const chosen = theme.use();
  const dark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  const other = language.use() === "zh" ? { code: "en", name: "English" } : { code: "zh", name: "中文" };
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = chosen;
    document.documentElement.lang = words.locale;
  }, [chosen, words]);
  return (
    <>
      <button type="button" className="button quiet" lang={other.code} onClick={() => language.set(other.code)}>
        {other.name}
      </button>
      <IconButton
        icon={dark ? "sun" : "moon"}
        label={dark ? words.shell.light : words.shell.dark}
        onClick={() => theme.set(dark ? "light" : "dark")}
      />
    </>
  );
}

interface IconButtonProps {
  icon: Parameters<typeof Icon>[0]["name"];
  label: string;
  onClick: () => void;
}

export function IconButton({ icon, label, onClick }: IconButtonProps): ReactNode {
  return (
    <button type="button" className="button quiet" aria-label={label} title={label} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}
