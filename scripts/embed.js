// Wraps a file as a JavaScript module, so that the package needs no asynchronous load and works
// under any bundler: node scripts/embed.js base64|utf8 FILE...
import { readFileSync } from 'node:fs';

const [encoding, ...files] = process.argv.slice(2);
const contents = Buffer.concat(files.map((file) => readFileSync(file)));
const text = JSON.stringify(contents.toString(encoding === 'base64' ? 'base64' : 'utf8'));
process.stdout.write(
  `// Made by \`make wasm\`.\nexport default /** @type {string} */ (${text});\n`,
);
