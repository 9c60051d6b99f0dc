// A Cloudflare Worker that answers GET /?url=… with a result. The variable LIST holds a list's link.
import { open } from 'urlsieve';

// A Worker may fetch only during a request, so the first one opens the list and later ones reuse it.
let list;

export default {
  async fetch(request, env) {
    list ??= await open(env.LIST);
    return Response.json(await list.check(new URL(request.url).searchParams.get('url') ?? ''));
  },
};
