import { css } from "lit";
import { baseStyles } from "./base";
import { dayStyles } from "./days";
import { layoutStyles } from "./layout";
import { pictureStyles } from "./pictures";

/** Greys only, so that the screen shows what any printer gives. */
const paper = css`
  @page {
    margin: 14mm;
  }
  :root {
    --primary-text-color: #000;
    --secondary-text-color: #444;
    --divider-color: #ccc;
    --card-background-color: #fff;
    --primary-color: #909090;
    --warning-color: #000;
    background: #fff;
    color-scheme: only light;
  }
  body {
    margin: 0;
  }
  main {
    display: flex;
    flex-direction: column;
    gap: 16px;
    max-width: 760px;
    margin: auto;
    padding: clamp(12px, 3vw, 32px);
  }
  h1 {
    font-size: 1.6em;
    font-weight: 700;
    line-height: 1.2;
    overflow-wrap: anywhere;
  }
  h2 {
    font-size: 1.1em;
    font-weight: 700;
  }
  h3 {
    font-size: 0.93em;
  }
  section,
  table {
    break-inside: avoid;
  }
  .headline {
    display: grid;
    gap: 4px;
    padding: 2px 12px;
    border-inline-start: 4px solid;
    font-size: 1.1em;
  }
  .bullets {
    padding-inline-start: 18px;
    font-size: 0.88em;
    list-style: disc;
  }
  .plain caption {
    padding: 2px 0 0;
    font-weight: 400;
    caption-side: bottom;
  }
  .plain :is(th, td) > .small {
    display: block;
    font-weight: 400;
  }
  .plain th,
  .plain td {
    padding-block: 3px;
  }
  .plain thead :is(th, td) {
    border: 0;
    color: inherit;
    font-weight: 700;
  }
  .plain .changed > * {
    font-weight: 700;
  }
  .nights .plot {
    height: 140px;
  }
  .outings .plot {
    height: 100px;
  }
  .measure-chart .plot {
    height: 64px;
  }
  .measures {
    gap: 8px 24px;
  }
  .chip {
    padding: 0;
    background: none;
    font-weight: 700;
  }
  /* Four columns of long words must fit a phone. */
  @media screen and (max-width: 400px) {
    table.plain {
      font-size: 3.3vw;
    }
    .plain tr > * + * {
      padding-inline-start: 6px;
    }
  }
  @media (min-width: 560px) {
    .plain tr > :is(:first-child, :last-child) {
      white-space: nowrap;
    }
  }
  @media print {
    :root {
      font-size: 12.5px;
    }
    main {
      display: block;
      max-width: none;
      padding: 0;
    }
    main > * + * {
      margin-top: 14px;
    }
  }
`;

/** The summary's whole style sheet. It has a document of its own, whose root stands for the host. */
export const summaryStyles = [baseStyles, layoutStyles, pictureStyles, dayStyles, paper]
  .map((styles) => styles.cssText.replace(":host", ":root"))
  .join("");
