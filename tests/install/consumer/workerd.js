// The example Worker, with two more routes for its test.
import * as urlsieve from 'urlsieve';
import example from './example.js';
import { exercise } from './exercise.js';

export default {
  async fetch(request, env) {
    const { pathname } = new URL(request.url);
    if (pathname === '/exercise') return Response.json(await exercise(urlsieve, env.LIST));
    if (pathname !== '/six-minutes-pass') return example.fetch(request, env);
    const { now } = Date;
    Date.now = () => now() + 6 * 60_000;
    return Response.json(null);
  },
};
