import { css } from "lit";

/** The HTML report, which has no Home Assistant around it. */
export const reportStyles = css`
  /* Home Assistant's default themes. */
  :host {
    --primary-text-color: light-dark(#141414, #e1e1e1);
    --secondary-text-color: light-dark(#5e5e5e, #9b9b9b);
    --divider-color: light-dark(#0000001f, #e1e1e11f);
    --card-background-color: light-dark(#fff, #1c1c1c);
    --primary-color: #009ac7;
    --success-color: #43a047;
    --warning-color: #ffa600;
    --error-color: #db4437;
    min-height: 100vh;
    background: light-dark(#fafafa, #111);
  }
  main {
    max-width: 1400px;
    margin: auto;
    padding: clamp(12px, 3vw, 32px);
  }
  h1 {
    font-size: 2em;
    font-weight: 400;
    overflow-wrap: anywhere;
  }
  main.sections {
    gap: 16px;
    padding-bottom: 72px;
  }
  /* A part's heading stays in view, so that it can be folded from anywhere in it. */
  .folded > summary {
    position: sticky;
    top: 0;
    z-index: 2;
    width: auto;
    background: light-dark(#fafafa, #111);
  }
  button.top {
    position: fixed;
    inset: auto 12px 12px auto;
    z-index: 3;
    border: 1px solid var(--line);
    background: var(--card-background-color);
  }
  @media (max-width: 900px) {
    main.sections {
      gap: 8px;
    }
    /* The folded headings are the contents. */
    nav.actions {
      display: none;
    }
  }
  @media print {
    button {
      display: none;
    }
  }
`;
