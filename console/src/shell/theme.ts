import { Store } from '../api/store.ts';

export const theme = new Store('system');

export function setTheme(chosen: string): void {
  document.documentElement.dataset.theme = chosen;
  localStorage.setItem('theme', chosen);
  theme.set(chosen);
}

setTheme(localStorage.getItem('theme') ?? 'system');
