// A half-written post is kept for this tab alone, under its writer, table and room.
const PREFIX = "draft ";

// A browser may refuse its storage, and then a draft is just not kept.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export const readDraft = (key) => withStorage((storage) => storage.getItem(PREFIX + key));

export const keepDraft = (key, text) =>
  withStorage((storage) => (text ? storage.setItem(PREFIX + key, text) : storage.removeItem(PREFIX + key)));

// Signing out leads to a visitor's page, so nothing is left for whoever comes next.
if ("visitor" in document.body.dataset) {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) if (key.startsWith(PREFIX)) storage.removeItem(key);
  });
}
