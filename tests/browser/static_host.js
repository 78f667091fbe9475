// Serves a folder under a sub-path, compressed and with only the essential headers.
import { once } from "node:events";
import { existsSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const base = "/some%20one/games/";
const types = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export async function staticHost(folder) {
  // While `fault` is set, it gets each response.
  const host = { sent: 0, strays: [], fault: undefined };
  const server = createServer((request, response) => {
    if (host.fault) return host.fault(response);
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(folder, pathname.slice(base.length) || "index.html");
    if (!pathname.startsWith(base) || !existsSync(file)) {
      if (pathname !== "/favicon.ico") host.strays.push(pathname);
      return response.writeHead(404).end();
    }
    const changed = statSync(file).mtime.toUTCString();
    if (request.headers["if-modified-since"] === changed) return response.writeHead(304).end();
    response.setHeader("Last-Modified", changed);
    const bytes = gzipSync(readFileSync(file));
    host.sent += bytes.length;
    const type = types[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Content-Encoding": "gzip" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${base}`;
  host.close = () => server.close().closeAllConnections();
  return host;
}
