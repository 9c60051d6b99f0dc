const urlsieve = require('urlsieve');
const { exercise } = require('./exercise.js');

exercise(urlsieve, process.argv[2]).then((found) => console.log(JSON.stringify(found)));
