import * as urlsieve from 'urlsieve';
import { exercise } from './exercise.js';

globalThis.exercise = (link) => exercise(urlsieve, link);
globalThis.onmessage = ({ data }) => exercise(urlsieve, data).then(postMessage, reportError);
