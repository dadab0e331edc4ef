const policyOf = (directives) =>
  Object.entries({ "default-src": "'none'", "base-uri": "'none'", "form-action": "'none'", ...directives })
    .map((directive) => directive.join(" "))
    .join("; ");

/** The pane can open no connection to another site, so the workbook's data has no way out. */
const PANE_POLICY = policyOf({
  // office.js loads its Excel library from the first host, and in Excel on the web MicrosoftAjax.js from the second.
  "script-src": "'self' 'wasm-unsafe-eval' https://appsforoffice.microsoft.com https://ajax.aspnetcdn.com",
  "worker-src": "'self'",
  // Safari before 15.5 knows workers by this name.
  "child-src": "'self'",
  "connect-src": "'self'",
  // Fluent UI and office.js both add style elements.
  "style-src": "'self' 'unsafe-inline'",
  "img-src": "'self' data:",
});

/** The landing page, the function reference and the privacy statement run no script at all. */
const PAGE_POLICY = policyOf({ "style-src": "'unsafe-inline'", "img-src": "'self'" });

module.exports = { PANE_POLICY, PAGE_POLICY };
