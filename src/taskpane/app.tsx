import { FluentProvider } from "@fluentui/react-components";
import type { ReactNode } from "react";
import { FunctionsPage } from "./pages/functions-page";
import { HelpPage } from "./pages/help-page";
import { SavedPage } from "./pages/saved-page";
import { PAGES, type PanePage } from "./session/state";
import { Wizard } from "./steps/wizard";
import { useSession } from "./ui/use-session";
import { useTheme, type OfficeTheme } from "./ui/use-theme";

export function App({ officeTheme }: { officeTheme: OfficeTheme }) {
  const { session, page, task } = useSession();
  const { theme, scheme } = useTheme(officeTheme);
  const pages: Record<PanePage, ReactNode> = {
    Wizard: <Wizard />,
    "Saved models": <SavedPage />,
    Functions: <FunctionsPage />,
    Help: <HelpPage />,
  };
  return (
    <FluentProvider theme={theme} className="pane" style={{ colorScheme: scheme }}>
      <header>
        <h1 className="unseen">OLS for Excel</h1>
        <nav aria-label="Pages" className="pages">
          {PAGES.map((name) => (
            <button
              key={name}
              type="button"
              aria-current={name === page ? "page" : undefined}
              aria-disabled={task !== undefined}
              onClick={() => task || session.show(name)}
            >
              {name}
            </button>
          ))}
        </nav>
      </header>
      {pages[page]}
    </FluentProvider>
  );
}
