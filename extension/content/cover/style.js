// The colours are those of pages/base.css. Sizes are in pixels, since the page decides what a rem is.

export const STYLE = `
:host {
  all: initial !important;
}
dialog {
  --accent: light-dark(#0b6e63, #5ed3c3);
  --card: light-dark(#fff, #1e222a);
  --quiet: light-dark(#556070, #a3adbd);
  color-scheme: light dark;
  box-sizing: border-box;
  width: 100%;
  max-width: none;
  height: 100%;
  max-height: none;
  padding: 0;
  border: 0;
  outline: 0;
  background: light-dark(#f6f7f9, #14171c);
  color: light-dark(#1a1f29, #e9ecf1);
  font: 16px / 1.5 system-ui, sans-serif;
  overflow-wrap: anywhere;
}
::backdrop {
  background: none;
}
/* A false hit is usually cleared before anything appears. */
.checking {
  animation: appear 0.2s 0.4s backwards;
}
@keyframes appear {
  from {
    background: transparent;
    color: transparent;
  }
}
.unconfirmed {
  border-top: 8px solid light-dark(#8a5300, #f2bd5c);
}
main {
  max-width: 664px;
  margin: 0 auto;
  padding: clamp(8px, 8vh, 80px) 20px;
}
h1 {
  margin: 0;
  font-size: clamp(16px, 7vmin, 32px);
  line-height: 1.2;
}
nav {
  display: flex;
  flex-wrap: wrap;
  gap: 10px;
  margin: 16px 0;
}
button {
  padding: 8px 18px;
  border: 1px solid light-dark(#858e9c, #737d8d);
  border-radius: 8px;
  background: var(--card);
  color: inherit;
  font: inherit;
  font-weight: 600;
  cursor: pointer;
}
nav button:first-child {
  border-color: transparent;
  background: var(--accent);
  color: var(--card);
}
button:is(:disabled, [aria-busy]) {
  opacity: 0.55;
  cursor: progress;
}
:is(button, summary):focus-visible {
  outline: 3px solid var(--accent);
  outline-offset: 2px;
}
.goOn {
  color: light-dark(#b9221c, #ff8f86);
}
details {
  margin: 24px 0;
}
dialog:not([data-may-go-on]) details {
  display: none;
}
summary {
  width: fit-content;
  color: var(--quiet);
  cursor: pointer;
}
small,
footer {
  display: block;
  margin: 16px 0;
  color: var(--quiet);
  font-size: 13px;
}
`;
