// Turns the commonest short codes, such as ":tada:", into their emoji.

/** Each emoji, followed by its names. */
const NAMES = `👍 +1 thumbsup 👎 -1 thumbsdown 🎉 tada 🚀 rocket 🔥 fire 👀 eyes ✅ white_check_mark ✔️ heavy_check_mark ❌ x
⚠️ warning 🚨 rotating_light 🐛 bug ✨ sparkles ❤️ heart 🙏 pray 👋 wave 👏 clap 🙌 raised_hands 👌 ok_hand 💪 muscle 💯 100
😄 smile 😃 smiley 😀 grinning 🙂 slightly_smiling_face 😊 blush 😉 wink 😂 joy 😅 sweat_smile 😆 laughing 😎 sunglasses
🤔 thinking thinking_face 😕 confused 😞 disappointed 😢 cry 😭 sob 😱 scream 🥳 partying_face 🤷 shrug 🤦 facepalm
🔴 red_circle 🟢 large_green_circle 🟡 large_yellow_circle ⭐ star ⚡ zap 💥 boom 💡 bulb 📝 memo 📣 mega 📢 loudspeaker
🔒 lock 🔧 wrench 📦 package 🚢 ship 🚧 construction ☕ coffee 👉 point_right 👇 point_down ❓ question ❗ exclamation`;

/** @type {Map<string, string>} */
const EMOJI = new Map();
let current = "";
for (const word of NAMES.split(/\s/)) {
  if (/^[\w+-]/.test(word)) EMOJI.set(word, current);
  else current = word;
}

/** A code stands apart from other words, unlike the middle of "a:x:b" or of "10:100:5". */
export const SHORT_CODE = /(?<![\w/]):(?<emoji>[\w+-]{1,30}):(?::skin-tone-\d:)?(?!\w)/;

/**
 * A code that is not known stays as it was written.
 * @param {string} name
 */
export const emojiFor = (name) => EMOJI.get(name) ?? `:${name}:`;

/** @param {string} text */
export const withEmoji = (text) => text.replace(new RegExp(SHORT_CODE, "g"), (_, name) => emojiFor(name));

/**
 * An unknown code before a title's words is a service's own icon, which a view cannot load.
 * @param {string} title
 */
export const titleWithEmoji = (title) => withEmoji(title).replace(/^:[\w-]{2,30}: (?=\S)/, "");
