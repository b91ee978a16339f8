// In a sandbox, following a link would end the component.

export function blockLinks() {
  window.addEventListener("click", (event) => {
    if (event.defaultPrevented || !(event.target instanceof Element)) return;
    const address = event.target.closest("a[href], area[href]")?.getAttribute("href");
    if (address == null) return;
    event.preventDefault();
    if (address[0] === "#") document.getElementById(address.slice(1))?.scrollIntoView();
  });
}
