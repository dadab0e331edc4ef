const policyOf = (directives) =>
  Object.entries({ "default-src": "'none'", "base-uri": "'none'", "form-action": "'none'", ...directives })
    .map((directive) => directive.join(" "))
    .join("; ");

const OFFICE_HOST = "https://appsforoffice.microsoft.com";

/** office.js loads its Excel library from beside itself, and some of its builds load one file from a second host. */
const OFFICE = `${OFFICE_HOST} https://ajax.aspnetcdn.com/ajax/3.5/MicrosoftAjax.js`;

/** The pane can open no connection to another site. */
const PANE_POLICY = policyOf({
  "script-src": `'self' 'wasm-unsafe-eval' ${OFFICE}`,
  // Where a proxy has renamed Excel on the web, office.js asks in a frame whether to trust it, and waits for the answer.
  "frame-src": OFFICE_HOST,
  "worker-src": "'self'",
  "connect-src": "'self'",
  // Fluent UI and office.js both add style elements.
  "style-src": "'self' 'unsafe-inline'",
  "img-src": "'self' data:",
});

/** The pages around the add-in run no script at all. */
const PAGE_POLICY = policyOf({ "style-src": "'unsafe-inline'", "img-src": "'self'" });

module.exports = { PANE_POLICY, PAGE_POLICY };
