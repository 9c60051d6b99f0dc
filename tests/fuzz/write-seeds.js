// node tests/fuzz/write-seeds.js FOLDER
import { writeSeeds } from './seeds.js';

writeSeeds(process.argv[2]);
