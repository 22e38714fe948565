// Calls to app/studio/server.py.

/** @param {string} name @param {object} body @param {AbortSignal} [signal] */
async function post(name, body, signal) {
  const response = await fetch(`/${name}${location.search}`, {
    method: "POST",
    body: JSON.stringify(body),
    signal,
  }).catch((error) => {
    throw signal?.aborted ? error : new Error(GONE);
  });
  if (response.status === 403) throw new Error(GONE);
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).error ?? response.statusText);
  return response;
}

const GONE =
  "The studio has stopped. Start it again, and open its new address: this browser keeps your work.";

/** @param {string} name @param {object} body @returns {Promise<Parsed>} */
export async function call(name, body) {
  return (await post(name, body)).json();
}

/** The objects of an answer that comes a line at a time. @param {string} name @param {object} body @param {AbortSignal} signal @returns {AsyncGenerator<Parsed>} */
export async function* stream(name, body, signal) {
  const reader = (await post(name, body, signal)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { value, done } = await reader.read();
    if (done) return;
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) if (!signal.aborted) yield JSON.parse(line);
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {Blob} blob */
export async function base64Of(blob) {
  return btoa(
    Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""),
  );
}
