// Plays a recording in the place of its still. The widgets' own `render` draws it and listens to
// it, and this file stands in for Python, with the actions of `Playback`.

const KERNEL = Object.assign(new EventTarget(), { state: "live" });
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

window.playRecording = async (name, packed) => {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const recording = await new Response(unpacked).json();
  const figure = document.querySelector(`[data-recording="${name}"]`);
  const style = Object.assign(document.createElement("style"), { textContent: recording.css });
  figure.replaceChildren(style);
  render(modelOf(recording, Number(figure.dataset.frame ?? recording.first)), figure, KERNEL);
};

function modelOf({ pieces, tabs, milliseconds }, frame) {
  let [[tab], playing, seen, drawn, draw] = [Object.keys(tabs), false, 0, 0];
  const last = tabs[tab].length - 1;
  const actions = {
    go_to: (to) => ([frame, playing] = [Math.max(0, Math.min(last, Number(to))), false]),
    step: (distance) => actions.go_to(frame + distance),
    choose_tab: (name) => (tab = name),
    play_or_pause: () => (playing = !playing && last > 0) && (frame %= last),
    tick: () => playing && (playing = ++frame < last),
    press(key) {
      if (key in STEPS) actions.step(STEPS[key]);
      else if (key === "Home" || key === "End") actions.go_to(key === "Home" ? 0 : last);
      else if (key === " ") actions.play_or_pause();
    },
  };
  const view = () => {
    const text = tabs[tab][frame].map((piece) => pieces[piece]).join("");
    const shown = JSON.parse(text, (_, part) =>
      playing && part?.[2]?.name === "Play" ? part.with(3, ["Pause"]) : part,
    );
    shown[2].later = playing && [milliseconds, ["tick"]];
    return shown;
  };
  return {
    get: () => JSON.stringify([seen, view(), ++drawn]),
    on: (_, listener) => (draw = listener),
    send({ number, action: [name, ...values] = [] }) {
      if (!name) return;
      seen = number;
      actions[name]?.(...values);
      queueMicrotask(draw);
    },
  };
}
