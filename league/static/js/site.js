// Every page works without these. They only make it quicker.
import "./controls.js";
import "./countdown.js";
import "./drafts.js";
import "./live.js";
import "./previews.js";
import "./sending.js";

document.documentElement.classList.add("scripts");
