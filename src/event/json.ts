export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

/** A member whose value is `undefined` counts as absent. */
export type JsonObject = { readonly [key: string]: Json | undefined };

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

// Hosts add and reshape fields often, so their payloads are read leniently: a value of the wrong kind is absent.

export const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const asNumber = (value: unknown): number | undefined =>
  typeof value === 'number' && Number.isFinite(value) ? value : undefined;

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const asList = (value: Json | undefined): readonly Json[] => (Array.isArray(value) ? value : []);
