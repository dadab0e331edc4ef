import { teamsHighContrastTheme, webDarkTheme, webLightTheme, type Theme } from "@fluentui/react-components";
import { useCallback, useSyncExternalStore } from "react";

/** Undefined where Office does not say. */
export type OfficeTheme = "light" | "dark" | undefined;

function useMedia(query: string): boolean {
  const subscribe = useCallback(
    (onChange: () => void) => {
      const list = matchMedia(query);
      list.addEventListener("change", onChange);
      return () => list.removeEventListener("change", onChange);
    },
    [query],
  );
  return useSyncExternalStore(subscribe, () => matchMedia(query).matches);
}

/** Windows' contrast themes replace the colours themselves (see `forced-colors` in controls.css); other systems only ask. */
export function useTheme(officeTheme: OfficeTheme): { theme: Theme; scheme: "light" | "dark" } {
  const prefersDark = useMedia("(prefers-color-scheme: dark)");
  const wantsContrast = useMedia("(prefers-contrast: more)");
  const scheme = officeTheme ?? (prefersDark ? "dark" : "light");
  const dark = wantsContrast ? teamsHighContrastTheme : webDarkTheme;
  return { scheme, theme: scheme === "dark" ? dark : webLightTheme };
}
