// The built add-in, started by Microsoft's own loader, with the simulated Excel behind a platform's bridge. Every address
// is answered from disk or refused, and the browser can look up no name.
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import type { Browser, Page, Route } from "playwright-core";
import buildPlayground from "../../scripts/build-playground";
import { launchChromium } from "../../scripts/chromium";
import { Host } from "../../src/playground/host/host";
import { BRIDGES } from "./bridges";

const SITE = "https://ols.test/";
const OFFICE_JS = "https://appsforoffice.microsoft.com/lib/1/hosted/";
const OFFICE_JS_FOLDER = path.dirname(require.resolve("@microsoft/office-js/dist/office.js"));

const DISPLAY_MODE = { hidden: 1, shown: 2 };
const NEWS = { call: [1, 1000], visibility: [65_536, 65_539] };
const CALL_FLAGS = { cancelable: 1, dataTypes: 8 };
const TRACE_ACTION = 5;
const SERVICE_PATH = 2;

interface Setting {
  platform: keyof typeof BRIDGES;
  rows: unknown[][];
  startsHidden?: boolean;
  /** Where Excel on the web is. office.js trusts Microsoft's own address, and asks the user about any other. */
  webAddress?: string;
  /** Changes a file of the site on its way, or withholds it by giving nothing. */
  serve?(name: string, text: string): string | undefined;
  /** Runs when the add-in asks to hear of the pane's opening, before Excel has agreed. */
  beforeListening?(excel: BridgedExcel): void;
}

class BridgedExcel {
  readonly host = new Host();
  /** Uncaught errors, and what the content security policy stopped. */
  readonly errors: string[] = [];
  /** The files of the site that were asked for. */
  readonly downloads: string[] = [];
  /** What office.js has asked the user, who always agrees. */
  readonly questions: string[] = [];
  isPaneShown: boolean;
  private readonly calls: ((result: unknown[]) => void)[] = [];
  private markReady: () => void;
  private readonly ready = new Promise<void>((resolve) => (this.markReady = resolve));

  constructor(
    readonly page: Page,
    readonly setting: Setting,
  ) {
    this.isPaneShown = !setting.startsHidden;
    this.host.book.addSheet("Data").write(0, 0, setting.rows);
  }

  get pane() {
    return this.page.frames().find((frame) => frame.url().startsWith(SITE));
  }

  async start() {
    const { platform, webAddress = "https://excel.officeapps.live.com/" } = this.setting;
    const hostInfo = `Excel$${BRIDGES[platform].hostInfo}$en-US$$$$3`;
    const address = `${SITE}taskpane.html?_host_Info=${encodeURIComponent(hostInfo)}`;
    const frameName = JSON.stringify({ hostInfo, xdmInfo: `talk|ols|${webAddress}`, serializerVersion: 1 });
    const context = this.page.context();
    await context.route("**/*", (route) => this.serve(route));
    await context.route(webAddress, (route) =>
      route.fulfill({
        contentType: "text/html",
        body: `<iframe src="${address}" name='${frameName}' width="350" height="700"
          sandbox="allow-scripts allow-forms allow-same-origin allow-modals allow-popups"></iframe>`,
      }),
    );
    await context.exposeFunction("askExcel", async (request) => [
      200,
      [],
      JSON.stringify(await this.answer(JSON.parse(request[4]), request[6])),
    ]);
    await context.addInitScript(BRIDGES[platform].install, {
      sets: JSON.stringify({ ...this.host.switches.sets, CustomFunctions: "1.9" }).toLowerCase(),
      displayMode: this.isPaneShown ? DISPLAY_MODE.shown : DISPLAY_MODE.hidden,
      ids: { batch: 93, news: 33 },
    });
    this.page.on("dialog", (question) => (this.questions.push(question.message()), question.accept()));
    this.page.on("pageerror", (error) => this.errors.push(error.stack || error.message));
    this.page.on("console", (line) => line.text().includes("Content Security Policy") && this.errors.push(line.text()));
    await this.page.goto(platform === "web" ? webAddress : address);
  }

  /** Each argument is its cells, and their address if it is a range. Gives the cells, or the message of the error. */
  async call(name: string, ...given: [cells: unknown[][], address?: string][]) {
    const { functions } = JSON.parse(readFileSync(path.join(buildPlayground.folder, "functions.json"), "utf8"));
    const { id, parameters } = functions.find((declared) => declared.name === name);
    const [values, addresses] = [null, ""].map((omitted, part) =>
      parameters.map((_, at) => given[at]?.[part] ?? omitted),
    );
    await this.ready;
    const result = new Promise<unknown[]>((resolve) => this.calls.push(resolve));
    const flags = CALL_FLAGS.cancelable | CALL_FLAGS.dataTypes;
    await this.tell(NEWS.call, [this.calls.length - 1, id, values, null, flags, addresses]);
    const [succeeded, value] = await result;
    return succeeded ? { cells: value } : { message: value };
  }

  async showPane() {
    this.isPaneShown = true;
    await this.tell(NEWS.visibility, { visibility: "Visible" });
  }

  private tell(kind: number[], message: unknown) {
    return this.page.evaluate(`tellAddIn(${JSON.stringify([[...kind, "", JSON.stringify(message), "", false]])})`);
  }

  private serve(route: Route) {
    const [address] = route.request().url().split(/[?#]/);
    // The package has its files in lower case.
    const ofOffice = path.join(OFFICE_JS_FOLDER, address.slice(OFFICE_JS.length).toLowerCase());
    if (address.startsWith(OFFICE_JS) && existsSync(ofOffice)) return route.fulfill({ path: ofOffice });
    if (!address.startsWith(SITE)) return route.abort();
    const name = address.slice(SITE.length);
    const file = path.join(buildPlayground.folder, name);
    const { serve = (_, text) => text } = this.setting;
    this.downloads.push(name);
    const body = existsSync(file) ? serve(name, readFileSync(file, "utf8")) : undefined;
    const contentType = name.endsWith(".js") ? "text/javascript" : "text/html";
    return route.fulfill(body === undefined ? { status: 404 } : { body, contentType });
  }

  /** The simulated Excel knows the workbook. The services beside it, for functions and for the pane, are answered here. */
  private async answer(batch, flags: number) {
    const isForService = Object.values<any>(batch.ObjectPaths).some((each) => each.ObjectPathType === SERVICE_PATH);
    const addsListener = batch.Actions.some(({ ActionType }) => ActionType === TRACE_ACTION);
    if (!isForService && !addsListener) {
      const { Body, ErrorCode, ErrorMessage } = await this.host.execute(batch, flags);
      return Body ?? { Error: { Code: ErrorCode, Message: ErrorMessage } };
    }
    if (addsListener) this.setting.beforeListening?.(this);
    const services = {
      _GetEnabledFeatures: () => [],
      GetAppRuntimeState: () => (this.isPaneShown ? "Visible" : "Background"),
      _SetOsfControlContainerReadyForCustomFunctions: () => this.markReady(),
      SetInvocationArrayResults: (results) => results.forEach(([id, ...result]) => this.calls[id](result)),
    };
    const Results = batch.Actions.map(({ Id, Name, ArgumentInfo }) => ({
      ActionId: Id,
      Value: services[Name]?.(...(ArgumentInfo?.Arguments ?? [])) ?? null,
    }));
    return { Results };
  }
}

/** One browser for the tests of a file. What it returns starts Excel, which is closed when the test ends. */
export function useBridges(): (setting: Setting) => Promise<BridgedExcel> {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchChromium("--host-resolver-rules=MAP * ~NOTFOUND")));
  afterEach(() => Promise.all(browser.contexts().map((context) => context.close())));
  afterAll(() => browser.close());
  return async (setting) => {
    const excel = new BridgedExcel(await browser.newPage({ viewport: { width: 380, height: 720 } }), setting);
    await excel.start();
    return excel;
  };
}
