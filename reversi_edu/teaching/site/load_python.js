// What the site's kernel loads in place of pyodide.mjs. Many web servers, Debian's nginx among them, have no
// type for .mjs, and a browser then refuses to run it. So building.py renames Pyodide's two modules.

/** @param {object} options */
export async function loadPyodide(options) {
  const beside = (/** @type {string} */ name) => import(new URL(name, import.meta.url).href);
  const [loader, python] = await Promise.all([beside("pyodide.module.js"), beside("pyodide.asm.module.js")]);
  return loader.loadPyodide({ ...options, createPyodideModule: python.default });
}
