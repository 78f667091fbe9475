// Wraps IndexedDB's requests in promises.

/** @type {<Result>(request: IDBRequest<Result>) => Promise<Result>} */
export const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
