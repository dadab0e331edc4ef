import { FluentProvider, Tab, TabList } from "@fluentui/react-components";
import type { ReactNode } from "react";
import { FunctionsPage } from "./pages/functions-page";
import { HelpPage, type SelfCheck } from "./pages/help-page";
import { SavedPage } from "./pages/saved-page";
import { PAGES, type Page } from "./session/state";
import { Wizard } from "./steps/wizard";
import { useSession } from "./ui/use-session";
import { useTheme, type OfficeTheme } from "./ui/use-theme";

export function App({ officeTheme, runSelfCheck }: { officeTheme: OfficeTheme; runSelfCheck: SelfCheck }) {
  const { session, page, task } = useSession();
  const { theme, scheme } = useTheme(officeTheme);
  const pages: Record<Page, ReactNode> = {
    Wizard: <Wizard />,
    "Saved models": <SavedPage />,
    Functions: <FunctionsPage />,
    Help: <HelpPage runSelfCheck={runSelfCheck} />,
  };
  return (
    <FluentProvider theme={theme} className="pane" style={{ colorScheme: scheme }}>
      <header>
        <h1 className="unseen">OLS for Excel</h1>
        <TabList
          size="small"
          aria-label="Pages"
          selectedValue={page}
          disabled={task !== undefined}
          onTabSelect={(_, { value }) => session.show(value as Page)}
        >
          {PAGES.map((name) => (
            <Tab key={name} value={name}>
              {name}
            </Tab>
          ))}
        </TabList>
      </header>
      {pages[page]}
    </FluentProvider>
  );
}
