import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

/** Its children say what to do next. */
export function Empty(props: { icon?: LucideIcon; title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      {props.icon && <props.icon size={22} />}
      <strong>{props.title}</strong>
      {props.children && <p>{props.children}</p>}
    </div>
  );
}
