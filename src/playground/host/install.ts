import type { RequestBody } from "./batch";
import { FunctionCaller } from "./functions";
import type { Switches } from "./switches";

/** What the add-in's window needs of the simulated Excel. */
export interface Bridge {
  switches: Switches;
  functions: Pick<FunctionCaller, "associate">;
  showPane?(): void;
  execute(body: RequestBody, flags: number): Promise<unknown>;
}

/** The globals of a window in which excel-web-16.00.js has run, with the private hooks that a host needs. */
interface OfficeWindow {
  OfficeExtension: {
    SessionBase: { new (): object; _overrideSession?: object };
    CommonUtility: { _doApiNotSupportedCheck: boolean };
  };
  OSF: { _OfficeAppFactory?: object };
  CustomFunctions: { associate?: unknown };
  Office: object;
}

const THEMES = {
  light: { bodyBackgroundColor: "#FFFFFF", bodyForegroundColor: "#242424" },
  dark: { bodyBackgroundColor: "#292929", bodyForegroundColor: "#FFFFFF" },
};

function isAtLeast(version: string, wanted: string): boolean {
  const [[major, minor], [wantedMajor, wantedMinor = 0]] = [version, wanted].map((text) => text.split(".").map(Number));
  return major === wantedMajor ? minor >= wantedMinor : major > wantedMajor;
}

/** What the office.js loader would have set up after talking to Excel. */
function officeNamespace(host: Bridge) {
  const identity = { host: "Excel", platform: "OfficeOnline" };
  const info = { ...identity, addin: { visibilityMode: host.switches.startsHidden ? "Hidden" : "Taskpane" } };
  const isSetSupported = (name: string, version: string | number = "1.1") =>
    isAtLeast(host.switches.sets[name] ?? "0.0", String(version));
  return {
    onReady: async (then?: (ready: typeof info) => void) => {
      await Promise.resolve();
      then?.(info);
      return info;
    },
    context: {
      ...identity,
      displayLanguage: "en-US",
      diagnostics: { ...identity, version: "(simulated)" },
      requirements: { isSetSupported },
      get officeTheme() {
        return host.switches.theme && THEMES[host.switches.theme];
      },
    },
    addin: {
      onVisibilityModeChanged: async (listener: (message: { visibilityMode: string }) => void) => {
        host.showPane = () => listener({ visibilityMode: "Taskpane" });
      },
    },
  };
}

/** Makes `host` the Excel behind Microsoft's library, whose proxies and checks are then the real ones. */
export function install(host: Bridge, window: object): void {
  const globals = window as OfficeWindow;
  const { SessionBase, CommonUtility } = globals.OfficeExtension;
  const executor = {
    executeAsync: (_: unknown, flags: number, message: { Body: RequestBody }) => host.execute(message.Body, flags),
  };
  SessionBase._overrideSession = Object.assign(new SessionBase(), {
    _resolveRequestUrlAndHeaderInfo: async () => null,
    _createRequestExecutorOrNull: () => executor,
  });
  const office = officeNamespace(host);
  globals.Office = office;
  globals.OSF._OfficeAppFactory = { getContext: () => office.context, getHostInfo: () => ({ hostPlatform: "web" }) };
  CommonUtility._doApiNotSupportedCheck = true;
  globals.CustomFunctions.associate = host.functions.associate.bind(host.functions);
}
