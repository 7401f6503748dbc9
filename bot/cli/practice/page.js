// This is added to the end of simcord's app.js, whose `state`, `ui` and `dispatch` it uses. page.py gives `practice`.
{
  // A channel picker, beside "Viewing as".
  const label = Object.assign(document.createElement("label"), { className: "viewer-control", textContent: "Channel " });
  const picker = Object.assign(document.createElement("select"), { id: "channel-picker" });
  picker.append(...Object.entries(practice.channels).map(([id, name]) => new Option(`#${name}`, id)));
  picker.addEventListener("change", () => dispatch("viewer", { viewer_id: ui.viewer.value, channel: picker.value }));
  label.append(picker);
  ui.viewer.parentElement.after(label);
  new MutationObserver(() => { picker.value = state.snapshot?.channelId ?? picker.value; })
    .observe(ui.viewer, { childList: true });

  // Enter runs a whole command that needs no option, where simcord would only pick it from the list.
  document.addEventListener("keydown", (event) => {
    const input = event.target;
    if (event.key !== "Enter" || event.shiftKey || input.id !== "channel-composer-input") return;
    const line = input.value.trim().toLowerCase();
    const picked = document.querySelector(".command-entry.is-active strong")?.textContent;
    if (line === picked && practice.complete.includes(line)) {
      input.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape" }));
    }
  }, true);

  // simcord ignores a button while the page is busy. Press it afterwards, unless its message has changed.
  const told = (button) => button?.closest("[data-message-id]")?.textContent;
  let waiting;
  document.addEventListener("click", ({ target }) => {
    const button = target.closest?.("button.component-button[aria-disabled=true]");
    if (!button || state.pendingAction?.controlKey === button.dataset.controlKey) return; // or a double click
    const [selector, text] = [`button[data-control-key="${button.dataset.controlKey}"]`, told(button)];
    clearInterval(waiting);
    waiting = setInterval(() => {
      const now = document.querySelector(selector);
      if (now?.ariaDisabled === "true") return;
      clearInterval(waiting);
      if (told(now) === text) now.click();
    }, 50);
  }, true);

  // Whoever sends or presses something wants to see the answer, wherever they had scrolled to.
  const toEnd = () => { ui.timeline.scrollTop = ui.timeline.scrollHeight; };
  ui.channel.addEventListener("submit", toEnd, true);
  ui.channel.addEventListener("click", ({ target }) => target.closest("button.component-button") && toEnd(), true);
}
