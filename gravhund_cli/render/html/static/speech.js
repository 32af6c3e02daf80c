// Reads aloud in the page's language, with a voice that the browser calls local.

let utterances = []; // a browser may never tell the end of one that nobody holds on to

function localVoice() {
  const speaksOurs = (voice) => voice.lang.toLowerCase().split(/[-_]/)[0] === document.documentElement.lang;
  const voices = (window.speechSynthesis?.getVoices() ?? []).filter((voice) => voice.localService && speaksOurs(voice));
  return voices.find((voice) => voice.default) ?? voices[0];
}

function hush() {
  utterances = [];
  if (window.speechSynthesis?.speaking || window.speechSynthesis?.pending) speechSynthesis.cancel();
}

// Says the texts in place of whatever was being said. Neither callback is called once it is hushed.
function speak(texts, { rate = 1, onDone, onFailure } = {}) {
  hush();
  const voice = localVoice();
  if (!voice) return onFailure?.();
  const own = texts.map((text) => Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate }));
  utterances = own;
  own[own.length - 1].onend = () => utterances === own && onDone?.();
  for (const utterance of own) {
    utterance.onerror = () => utterances === own && onFailure?.();
    speechSynthesis.speak(utterance);
  }
}

const offerSpeech = () => document.body.classList.toggle("has-voice", Boolean(localVoice()));

if (window.speechSynthesis) {
  speechSynthesis.onvoiceschanged = offerSpeech;
  setInterval(offerSpeech, 1000); // before iOS 16, nothing tells when the voices have come
  offerSpeech();
}
addEventListener("pagehide", hush);
