// Plays frames that Python recorded. It knows nothing about classifiers.

async function load(stage) {
  const bytes = Uint8Array.from(atob(stage.dataset.film), (c) => c.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  const film = await new Response(stream).json();
  const groups = film.tracks.map((_, k) => stage.querySelector(`[data-track="${k}"]`));
  const readout = stage.querySelector("output");
  const shown = [];
  offerFullScreen(stage);
  return (stops) => {
    const frame = stops.reduce((sum, stop, k) => sum + stop * film.strides[k], 0);
    film.tracks.forEach(({ states, frames }, k) => {
      if (groups[k] && shown[k] !== frames[frame]) groups[k].innerHTML = states[(shown[k] = frames[frame])];
    });
    readout.textContent = film.readout.states[film.readout.frames[frame]];
    stage.dataset.live = "";
  };
}

function offerFullScreen(stage) {
  const button = stage.querySelector("button");
  button.hidden = !document.fullscreenEnabled;
  button.onclick = () => {
    const explorer = stage.closest(".rl-explorer");
    explorer.onfullscreenchange = () => (button.textContent = document.fullscreenElement ? "Close" : "Full screen");
    if (document.fullscreenElement) document.exitFullscreen();
    else explorer.requestFullscreen();
  };
}

// On a static page, native range inputs choose the frame.
function playPage() {
  document.querySelectorAll(".rl-explorer:has(> .rl-controls):not([data-claimed])").forEach(async (explorer) => {
    explorer.dataset.claimed = "";
    const show = await load(explorer.querySelector(".rl-stage"));
    const inputs = [...explorer.querySelectorAll("input")];
    const texts = inputs.map((input) => JSON.parse(input.dataset.texts));
    explorer.oninput = () => {
      inputs.forEach((input, k) => {
        input.nextElementSibling.textContent = input.ariaValueText = texts[k][input.value];
        input.disabled = false;
      });
      show(inputs.map((input) => input.valueAsNumber));
    };
    explorer.oninput();
  });
}

// In a notebook, ipywidgets sliders do, through traits that are linked to them.
async function playWidget({ model, el }) {
  el.innerHTML = model.get("html");
  const show = await load(el.firstElementChild);
  const names = model.get("stop_names");
  // ipywidgets leaves its handles unnamed, and has them speak the position instead of the value.
  const nameHandles = () =>
    el.closest(".rl-explorer")?.querySelectorAll(".widget-slider").forEach((slider) => {
      const handle = slider.querySelector("[role=slider]");
      handle.ariaLabel = slider.querySelector("label").textContent;
      handle.ariaValueText = slider.querySelector(".widget-readout").textContent;
    });
  const draw = () => {
    show(names.map((name) => model.get(name)));
    requestAnimationFrame(nameHandles); // after ipywidgets has drawn the sliders
  };
  names.forEach((name) => model.on(`change:${name}`, draw));
  draw();
}
