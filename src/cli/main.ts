#!/usr/bin/env node
console.log('gatelog');
