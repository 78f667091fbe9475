// Sends requests to the server. The static page replaces this file with its own.
/** @import {Send, Site} from "./types.js" */

/** @type {Send} */
export async function send(route, query, init = {}) {
  const method = init.body === undefined ? "GET" : "POST";
  const response = await fetch(`api/${route}?${new URLSearchParams(query)}`, {
    method,
    ...init,
  }).catch((error) => {
    throw init.signal?.aborted ? error : new Error("The server does not answer. Is it running?");
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/** @type {Site | undefined} */
export const site = undefined;
