// Home Assistant loads this before its own code, which then replaces the registry of custom
// elements. An element that was defined earlier would be lost, so even Lit must wait.
void customElements.whenDefined("home-assistant").then(() => import("./card/card"));

export {};
