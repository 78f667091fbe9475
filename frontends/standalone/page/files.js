// Fetches each of the site's files once, when it is first needed.
/** @import {OwnNet} from "../../web/page/types.js" */

/** @type {Map<string, Promise<ArrayBuffer>>} */
const fetched = new Map();

/** @param {string} path */
async function download(path) {
  try {
    const response = await fetch(new URL(path, import.meta.url));
    if (!response.ok) throw new Error(`status ${response.status}`);
    return await response.arrayBuffer();
  } catch (error) {
    fetched.delete(path);
    throw new Error(`${path} cannot be fetched. Are you offline?`, { cause: error });
  }
}

/** @param {string} path */
export function fileBytes(path) {
  const bytes = fetched.get(path) ?? download(path);
  fetched.set(path, bytes);
  return bytes;
}

/** The site's description, which assemble.js writes. @type {{nets: (OwnNet & {file: string, checksum: string})[]}} */
export const manifest = await new Response(await fileBytes("site.json")).json();
