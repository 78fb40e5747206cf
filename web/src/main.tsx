import type { ReactNode } from "react";
import { createRoot } from "react-dom/client";
import { takeTokenFromLink, token } from "./api/client.js";
import { Shell } from "./shell/shell.js";
import { SignIn } from "./shell/sign-in.js";

function App(): ReactNode {
  const held = token.use();
  return held ? <Shell key={held} /> : <SignIn />;
}

takeTokenFromLink();
addEventListener("hashchange", takeTokenFromLink);
createRoot(document.getElementById("root")!).render(<App />);
