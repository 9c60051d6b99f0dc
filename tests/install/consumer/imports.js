import * as urlsieve from 'urlsieve';
import { exercise } from './exercise.js';

console.log(JSON.stringify(await exercise(urlsieve, process.argv[2])));
