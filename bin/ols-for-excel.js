#!/usr/bin/env node
const { existsSync } = require("node:fs");
const { parseArgs } = require("node:util");
const { version } = require("../package.json");
const { DIST, UsageError } = require("./address");
const { serve } = require("./serve");
const { writeSite } = require("./site");

const USAGE = `Usage:
  ols-for-excel site <https-url> <folder> [--publisher <name> --contact <email or https-url>] [--keep-published]
      Write the add-in as a static site, with a manifest for that address.
      The publisher is named in the manifest and on the support, privacy and
      terms pages. --keep-published downloads from that address the scripts
      of earlier releases, which an open Excel still needs.

  ols-for-excel serve [--port 3001] [--cert <file> --key <file>]
      Serve the add-in on localhost over HTTPS. Without --cert, it makes a
      certificate for localhost and asks the system to trust it.`;

const OPTIONS = {
  publisher: { type: "string" },
  contact: { type: "string" },
  "keep-published": { type: "boolean" },
  port: { type: "string" },
  cert: { type: "string" },
  key: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean" },
};

async function run() {
  const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
  const [command, ...rest] = positionals;
  if (values.help) return USAGE;
  if (values.version) return version;
  if (!existsSync(DIST)) throw new UsageError("The add-in is not built. Run `npm run build` first.");
  if (command === "site" && rest.length === 2) {
    const { publisher, contact, "keep-published": keepPublished } = values;
    const address = await writeSite(DIST, ...rest, { publisher, contact, keepPublished });
    const unnamed = publisher
      ? ""
      : "\nIt names no publisher. To tell people whom to ask, add --publisher and --contact.";
    return `Wrote ${rest[1]}. Publish its files at ${address} and send people there for the install steps.${unnamed}`;
  }
  if (command === "serve" && rest.length === 0) {
    const { address } = await serve(DIST, values);
    return `Open ${address} for the manifest and the install steps. Ctrl+C stops the server.`;
  }
  throw new UsageError(USAGE);
}

run().then(console.log, (error) => {
  // Errors with a code are the system's: a port in use, a missing file, an unknown option.
  console.error(error instanceof UsageError || error.code ? error.message : error);
  process.exitCode = 1;
});
