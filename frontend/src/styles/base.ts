import { css } from "lit";

/** Colours and type, from Home Assistant's theme. */
export const baseStyles = css`
  :host {
    --ink: var(--primary-text-color);
    --quiet: var(--secondary-text-color);
    --line: var(--divider-color);
    --surface: var(--ha-card-background, var(--card-background-color));
    --accent: var(--primary-color);
    --alert: var(--warning-color);
    /* A theme's colours are made for icons. Mixed with the text's, they can be read as text. */
    --accent-ink: color-mix(in srgb, var(--accent) 66%, var(--ink));
    --wash: color-mix(in srgb, var(--ink) 5%, transparent);
    display: block;
    color: var(--ink);
    font-family: var(--ha-font-family-body, Roboto, system-ui, sans-serif);
    font-size: var(--ha-font-size-m, 14px);
    line-height: 1.45;
  }
  * {
    box-sizing: border-box;
  }
  h1,
  h2,
  h3,
  p,
  ul,
  ol,
  dl,
  dd,
  figure {
    margin: 0;
    padding: 0;
  }
  h2,
  h3,
  p,
  dd,
  .text {
    overflow-wrap: anywhere;
  }
  ul,
  ol {
    list-style: none;
  }
  h2 {
    font-size: 1.3em;
    font-weight: 400;
  }
  h3 {
    font-size: 1.15em;
    font-weight: 500;
    line-height: 1.35;
  }
  strong {
    font-weight: 500;
  }
  a {
    color: var(--accent-ink);
  }
  /* Keeps the focus from under the panel's bars. */
  a,
  button,
  input,
  select,
  summary {
    scroll-margin-block: 72px;
  }
  :focus-visible {
    outline: 2px solid var(--accent-ink);
    outline-offset: 2px;
  }
  [tabindex="-1"]:focus-visible {
    outline: none;
  }
  .icon {
    flex: none;
    width: 20px;
    height: 20px;
    fill: currentColor;
  }
  .quiet {
    color: var(--quiet);
  }
  .small {
    color: var(--quiet);
    font-size: 0.86em;
  }
  .whole {
    white-space: nowrap;
  }
  .unseen {
    position: absolute;
    width: 1px;
    height: 1px;
    overflow: hidden;
    clip-path: inset(50%);
    white-space: nowrap;
  }
`;
