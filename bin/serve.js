const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { createServer } = require("node:https");
const sirv = require("sirv");
const { BUILT_FOR, UsageError, addressedFiles } = require("./address");

const TYPES = { "manifest.xml": "application/xml", "functions.json": "application/json" };

/** The user's own certificate, or else Microsoft's for add-in developers, which the system asks leave to trust. */
function certificate({ cert, key }) {
  if (cert && key) return { cert: readFileSync(cert), key: readFileSync(key) };
  if (cert || key) throw new UsageError("Give --cert and --key together.");
  return require("office-addin-dev-certs").getHttpsServerOptions();
}

/** Office requires that it may cache the icons of a ribbon. */
function letIconsBeCached(response, file) {
  if (file.startsWith("/assets/")) response.setHeader("Cache-Control", "public, max-age=86400");
}

/** Serves the built add-in over HTTPS, to this computer only. */
async function serve(built, { port = new URL(BUILT_FOR).port, ...files } = {}) {
  if (!/^\d+$/.test(port) || port > 65535) throw new UsageError(`"${port}" is not a port number.`);
  const server = createServer(await certificate(files)).listen(Number(port), "127.0.0.1");
  await once(server, "listening");
  const address = `https://localhost:${server.address().port}/`;
  const serveFile = sirv(built, { dev: true, setHeaders: letIconsBeCached });

  server.on("request", (request, response) => {
    // Excel on the web fetches the functions' metadata from its own origin.
    response.setHeader("Access-Control-Allow-Origin", "*");
    const name = request.url.split("?")[0].slice(1);
    if (!Object.hasOwn(TYPES, name)) return serveFile(request, response);
    response.writeHead(200, { "Content-Type": TYPES[name], "Cache-Control": "no-cache" });
    response.end(addressedFiles(built, address).get(name));
  });
  return { server, address };
}

module.exports = { serve };
