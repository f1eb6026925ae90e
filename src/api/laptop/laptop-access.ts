import type { Home } from '../../system/home.ts';
import type { Access } from '../access.ts';
import { routeFor } from '../route.ts';
import type { Entrance } from './entrance.ts';
import type { Presence } from './presence.ts';

export interface LaptopAccess extends Access {
  /** `visitor` is the caller's cookie. */
  laptop: { home: Home; origin: string; visitor: string; presence: Presence; entrance: Entrance };
}

export const laptopRoute = routeFor<LaptopAccess>();
