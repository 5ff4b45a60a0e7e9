export const PROGRAM = "from slm_runner.browser.worker import serve; serve()";

/**
 * The bundler gives PyScript this in place of `fetch`, which it uses only to read the program back
 * from a blob. The worker would wait for that answer, and the answer for the page's layout.
 */
export const fetch = async () => ({ ok: true, text: async () => PROGRAM });
