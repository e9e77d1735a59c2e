import { css } from "lit";

/** The frame of the panel: tabs in the toolbar or, as in Home Assistant's settings, below on a phone. */
export const panelStyles = css`
  :host {
    --bar: var(--header-height, 56px);
    --top: var(--safe-area-inset-top, 0px);
    --bottom: var(--safe-area-inset-bottom, 0px);
    --left: var(--safe-area-content-inset-left, var(--safe-area-inset-left, 0px));
    --right: var(--safe-area-content-inset-right, var(--safe-area-inset-right, 0px));
    min-height: 100dvh;
    background: var(--primary-background-color);
  }
  header {
    position: sticky;
    top: 0;
    z-index: 2;
    display: flex;
    align-items: center;
    gap: 8px;
    height: calc(var(--bar) + var(--top));
    padding: var(--top) calc(8px + var(--right)) 0 calc(8px + var(--left));
    border-bottom: var(--app-header-border-bottom, 1px solid var(--line));
    background: var(--app-header-background-color);
    color: var(--app-header-text-color);
  }
  h1 {
    flex: 1;
    margin-inline-start: 12px;
    font-size: var(--ha-font-size-xl, 20px);
    font-weight: 400;
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }
  .end {
    display: flex;
    flex: 1;
    align-items: center;
    justify-content: flex-end;
  }
  .end .ask {
    color: inherit;
  }
  nav {
    display: flex;
    align-self: stretch;
  }
  nav a {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 0 clamp(10px, 1.5vw, 24px);
    color: inherit;
    text-decoration: none;
    outline-offset: -4px;
  }
  nav .icon {
    width: 24px;
    height: 24px;
  }
  @media (hover: hover) {
    nav a:hover {
      background: var(--wash);
    }
  }
  nav a[aria-current="page"] {
    box-shadow: inset 0 -2px var(--accent);
    font-weight: 500;
  }
  nav a[aria-current="page"] .icon {
    color: var(--accent);
  }
  main {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
    max-width: 1400px;
    margin: auto;
    padding: 20px calc(24px + var(--right)) calc(24px + var(--bottom)) calc(24px + var(--left));
  }
  :host(:not([narrow])) header {
    container-type: inline-size;
  }
  @container (max-width: 900px) {
    nav .icon {
      display: none;
    }
  }
  @container (max-width: 1100px) {
    .ask span {
      display: none;
    }
  }
  :host([narrow]) .end {
    flex: none;
  }
  @media (max-width: 400px) {
    .ask .icon {
      display: none;
    }
  }
  :host([narrow]) nav {
    position: fixed;
    inset: auto 0 0;
    height: calc(var(--bar) + var(--bottom));
    padding: 0 var(--right) var(--bottom) var(--left);
    border-top: 1px solid var(--line);
    background: var(--app-header-background-color);
  }
  :host([narrow]) nav a {
    flex: 1 0 auto;
    min-width: 44px;
    flex-direction: column;
    justify-content: center;
    gap: 0;
    padding: 0;
    box-shadow: none;
    font-size: 0.86em;
  }
  :host([narrow]) main {
    padding: 12px calc(12px + var(--right)) calc(var(--bar) + var(--bottom) + 16px)
      calc(12px + var(--left));
  }
`;
