export { check } from './check.ts';
export { createHooks } from './hooks.ts';
export { verifyBundle } from './verify.ts';
