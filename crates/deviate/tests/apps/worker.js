// The service worker of offline.html.
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { pathname, search } = new URL(event.request.url);
  if (pathname === "/cached") event.respondWith(new Response("From the worker", { status: search ? 500 : 200 }));
});
