// How office.js reaches Excel on each platform. The protocols are private, and were read from the pinned office.js.
// Each function runs in the browser before any page, so it can use nothing else in this file.

interface Greeting {
  /** The requirement sets, as JSON. */
  sets: string;
  displayMode: number;
  /** Office's numbers for a batch of the Excel API, and for the event that brings function calls and all other news. */
  ids: { batch: number; news: number };
}

/** Carries out a batch, and gives its status, headers and body. */
declare function askExcel(request: unknown[]): Promise<unknown[]>;
declare const window;

/** Excel for Windows is an object on `window.external`. Its arrays are COM's. This one cannot tell its theme. */
function windows({ sets, displayMode, ids }: Greeting) {
  const comArray = (items) => ({ toArray: () => [...items], dimensions: () => 1 });
  const facts = {
    AppType: 1,
    AppVersionMajor: 16,
    AppVersionMinor: 1,
    AppUILocale: "en-US",
    AppDataLocale: "en-US",
    AppCapabilities: 0,
    ActivationMode: 1,
    ControlIntegrationLevel: 0,
    DocUrl: "",
    SolutionRef: "ols",
    SolutionToken: "",
    SupportedMatrix: sets,
    InitialDisplayMode: displayMode,
    Settings: { Read() {} },
  };
  window.external = {
    GetContext: () => Object.fromEntries(Object.entries(facts).map(([name, value]) => [`Get${name}`, () => value])),
    async Execute(id, [request], reply) {
      reply(comArray(id === ids.batch ? [0, comArray(await askExcel(request))] : [0]));
    },
    RegisterEvent(id, _target, listener, reply) {
      if (id === ids.news) window.tellAddIn = (entries) => listener(id, comArray(entries));
      setTimeout(reply, 0, comArray([0]));
    },
  };
}

/** Excel for Mac takes messages through WebKit, and answers by calling the function that each names. */
function mac({ sets, displayMode, ids }: Greeting) {
  const [EXECUTE, LISTEN, GET_CONTEXT] = [1, 2, 5];
  const AT = { settings: 0, appType: 2, major: 3, minor: 4, uiLocale: 8, dataLocale: 9, sets: 20, displayMode: 23 };
  const facts = {
    settings: [[], []],
    appType: 1,
    major: 16,
    minor: 0,
    uiLocale: "en-US",
    dataLocale: "en-US",
    sets,
    displayMode,
  };
  const context = Array(AT.displayMode + 1).fill("");
  for (const [name, at] of Object.entries(AT)) context[at] = facts[name];

  async function receive({ methodId, params, callbackId, callbackFunction, eventCallbackFunction }) {
    const send = (name: string, payload) =>
      name.split(".").reduce((scope, key) => scope[key], window)(callbackId, payload);
    if (methodId === GET_CONTEXT) send(callbackFunction, context);
    if (methodId === EXECUTE && params.id === ids.batch)
      send(callbackFunction, [[0, await askExcel(params.apiArgs[0])]]);
    if (methodId !== LISTEN) return;
    if (params.id === ids.news) window.tellAddIn = (entries) => send(eventCallbackFunction, [entries, params.id]);
    send(callbackFunction, [0]);
  }
  window.webkit = { messageHandlers: { Agave: { postMessage: (json) => setTimeout(receive, 0, JSON.parse(json)) } } };
}

/** Excel on the web is the page around the pane's frame, and exchanges messages with it. */
function web({ sets, displayMode, ids }: Greeting) {
  if (window !== window.top) return;
  const [REQUEST, RESPONSE] = [0, 1];
  const [ANSWER, EVENT] = [0, 1];
  const context = {
    _id: "ols",
    _appName: 32,
    _appVersion: "16",
    _appUILocale: "en-US",
    _dataLocale: "en-US",
    _docUrl: "",
    _clientMode: 0,
    _reason: "inserted",
    _settings: [],
    _requirementMatrix: sets,
    _initialDisplayMode: displayMode,
  };
  window.addEventListener("message", async ({ data, source, origin }) => {
    const message = JSON.parse(data);
    if (message._messageType !== REQUEST) return;
    const send = (_responseType, _data) =>
      source.postMessage(
        JSON.stringify({ ...message, _messageType: RESPONSE, _errorCode: 0, _responseType, _data }),
        origin,
      );
    const { eventDispId, ArrayData: request } = message._data ?? {};
    if (message._actionName.endsWith("getAppContextAsync")) return send(ANSWER, context);
    if (eventDispId === ids.news) window.tellAddIn = (entries) => send(EVENT, { ArrayData: entries });
    send(ANSWER, { Error: 0, Version: 1, Data: request && (await askExcel(request)) });
  });
}

/** `hostInfo` is how Excel introduces itself in the page's address. */
export const BRIDGES = {
  Windows: { install: windows, hostInfo: "Win32$16.01" },
  Mac: { install: mac, hostInfo: "Mac$16.00" },
  web: { install: web, hostInfo: "Web$16.00" },
};
