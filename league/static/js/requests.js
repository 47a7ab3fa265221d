const TIMEOUT_MS = 15000;

// Rejects if the site cannot be reached. The header asks for refusals as JSON.
export async function request(url, body, options) {
  const response = await fetch(url, {
    method: body ? "POST" : "GET",
    body,
    headers: { "X-Script": "1" },
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...options,
  });
  const text = await response.text();
  const ok = response.ok || response.type === "opaqueredirect";
  return { status: response.status, ok, text, detail: ok ? "" : JSON.parse(text).detail };
}

// Whatever redraws the page takes its turn, so an old answer never paints over a new one.
let last = Promise.resolve();

export function inTurn(job) {
  const done = last.then(job);
  last = done.catch(() => {});
  return done;
}

// The forms that are on their way. The page that answers the last of them is the one to show.
export const sending = new Set();

export const fieldsOf = (form, submitter) => new URLSearchParams(new FormData(form, submitter));
