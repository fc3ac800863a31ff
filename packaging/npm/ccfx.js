#!/usr/bin/env node
// Starts the ccfx program that the package for this platform holds, or the one that CCFX_BINARY names.
'use strict';

const { spawnSync } = require('child_process');

const EXIT_NOT_DONE = 2;

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`ccfx: error: ${message}`);
  process.exit(EXIT_NOT_DONE);
}

/** @returns {string} */
function findProgram() {
  const name = `ccfx-${process.platform}-${process.arch}`;
  try {
    return require.resolve(`${name}/bin/ccfx`);
  } catch {
    const offered = Object.keys(require('../package.json').optionalDependencies);
    return fail(offered.includes(name)
      ? `the package ${name} is missing; install it beside this one`
      : `there is no ${name}, only ${offered.join(', ')}; build ccfx and set CCFX_BINARY to it`);
  }
}

const program = process.env.CCFX_BINARY || findProgram();
const result = spawnSync(program, process.argv.slice(2), { stdio: 'inherit' });
if (result.error) fail(`cannot run ${program}: ${result.error.message}`);
if (result.status === null) fail(`${program} was ended by ${result.signal}`);
process.exit(result.status);
