import { useNavigate } from '@tanstack/react-router';
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useMenu } from '../pages/all.ts';
import { Dialog } from '../ui/dialog.tsx';
import { type Fact, Facts } from '../ui/facts.tsx';

function moveFocus(by: number): void {
  const rows = [...document.querySelectorAll<HTMLElement>('main a.row')];
  const at = rows.indexOf(document.activeElement as HTMLElement);
  (at === -1 ? rows.find((row) => row.getBoundingClientRect().top >= 0) : rows[at + by])?.focus();
}

const isTyping = ({ target, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean =>
  ctrlKey ||
  metaKey ||
  altKey ||
  (target instanceof Element && target.closest('input, textarea, select, dialog') !== null);

export function Shortcuts(): ReactNode {
  const [navigate, menu] = [useNavigate(), useMenu()];
  const [helping, setHelping] = useState(false);
  const previous = useRef('');
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (isTyping(event)) return;
    const { key } = event;
    const page = previous.current === 'g' ? menu.find((each) => each.key === key) : undefined;
    previous.current = key;
    if (page) void navigate({ to: page.path });
    else if (key === 'j' || key === 'k') moveFocus(key === 'j' ? 1 : -1);
    else if (key === '?') setHelping(true);
    else if (key === '/') {
      event.preventDefault();
      const focus = (): void => document.querySelector<HTMLElement>('input[type=search]')?.focus();
      if (location.pathname === '/activity') focus();
      else void navigate({ to: '/activity' }).then(() => setTimeout(focus));
    }
  });
  useEffect(() => {
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  const keys: string[][] = [
    ...menu.map(({ title, key }) => [title, `g ${key}`]),
    ['Search', '/'],
    ['Next and previous row', 'j k'],
    ['Open and close', 'Enter Esc'],
  ];
  const facts = keys.map(
    ([name = '', text = '']): Fact => [name, text.split(' ').map((key) => <kbd key={key}>{key}</kbd>)],
  );
  return (
    helping && (
      <Dialog title="Keys" onClose={() => setHelping(false)}>
        <Facts facts={facts} />
      </Dialog>
    )
  );
}
