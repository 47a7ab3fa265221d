// The table's sounds, made in the browser: my turn, a reveal, and low time at a live table.
const TUNES = {
  turn: [587, 880],
  reveal: [392, 494, 587],
  good: [659, 988],
  bad: [233, 175],
  win: [523, 659, 784, 1047],
  low: [988, 988],
};
const WARN_AT = [30, 10];

let audio;
let isMuted = false;
try {
  isMuted = localStorage.muted === "yes";
} catch {
  // Where storage is blocked, the mute lasts as long as the page.
}

export function sound(name) {
  if (isMuted || !TUNES[name] || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  audio.resume();
  TUNES[name].forEach((frequency, step) => {
    const at = audio.currentTime + step * 0.11;
    const note = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, at).linearRampToValueAtTime(0.12, at + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, at + 0.4);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 0.4);
  });
}

function showMute() {
  for (const button of document.querySelectorAll(".mute")) button.ariaPressed = isMuted;
}

document.addEventListener("click", ({ target }) => {
  // Safari lets a page's sound begin only in a tap.
  if (!isMuted) (audio ??= new AudioContext()).resume();
  if (!target.closest(".mute")) return;
  isMuted = !isMuted;
  showMute();
  sound("turn");
  try {
    localStorage.muted = isMuted ? "yes" : "no";
  } catch {
    // As above.
  }
});

const findOwed = () => document.querySelector("#phase.owed")?.dataset.phase;
let announced = findOwed();
let warnings = [];

function listen() {
  showMute();
  const owed = findOwed();
  if (owed && owed !== announced && !document.querySelector("#theatre.long")) sound("turn");
  announced = owed ?? announced;
  warnings.forEach(clearTimeout);
  const clock = document.querySelector("#phase.owed .countdown");
  const isLive = document.querySelector("#moments[data-live]");
  const left = clock && isLive ? countLeft(clock.dataset.left) : 0;
  warnings = WARN_AT.filter((at) => at < left).map((at) =>
    setTimeout(sound, (left - at) * 1000, "low"),
  );
}

// An update may leave the clock as it was drawn, with the seconds that were left then.
let drawn = {};
function countLeft(seconds) {
  const phase = findOwed();
  if (drawn.seconds !== seconds || drawn.phase !== phase) drawn = { seconds, phase, at: Date.now() };
  return seconds - (Date.now() - drawn.at) / 1000;
}

listen();
document.addEventListener("shown", listen);
