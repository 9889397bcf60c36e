import type { Page, Route } from 'playwright-core';

/** Meets the next request of this method to a path that ends so. */
async function onNext(page: Page, method: string, ending: string, meet: (route: Route) => unknown) {
  let isMet = false;
  await page.route(
    ({ pathname }) => pathname.endsWith(ending),
    (route) => {
      if (isMet || route.request().method() !== method) return route.fallback();
      isMet = true;
      return meet(route);
    },
  );
}

/** The server does the work, and the browser hears of none of it. */
export async function loseNextAnswer(page: Page, ending: string) {
  const session = await page.context().newCDPSession(page);
  await session.send('Fetch.enable', { patterns: [{ urlPattern: `*${ending}`, requestStage: 'Response' }] });
  session.on('Fetch.requestPaused', async ({ requestId, request }) => {
    if (request.method !== 'POST') return session.send('Fetch.continueRequest', { requestId }).catch(() => {});
    await session.send('Fetch.failRequest', { requestId, errorReason: 'ConnectionReset' });
    return session.detach();
  });
}

/** The request reaches the server only once it is released. */
export async function holdNext(page: Page, method: string, ending: string) {
  let arrive: (route: Route) => void;
  const arrived = new Promise<Route>((resolve) => {
    arrive = resolve;
  });
  await onNext(page, method, ending, (route) => arrive(route));
  return { arrived, release: async () => (await arrived).continue() };
}
