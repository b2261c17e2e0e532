// A text is too long for the address, so the tab keeps it for a reload or a new session.

// A frame on another site may have no storage. Then the text lasts only as long as the session.
function withStorage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null;
  }
}

export default function ({ data: { name, box, text }, setTriggerValue }) {
  const key = `war-lab-text-${name}`;
  const keep = (typed) => withStorage((storage) => storage.setItem(key, typed));
  const kept = withStorage((storage) => storage.getItem(key));
  if (text !== null) keep(text);
  else if (kept) {
    dispatchEvent(new Event("war-lab-recalling"));
    setTriggerValue("text", kept);
  }
  const onInput = ({ target }) => box && target.closest(`.st-key-${box}`) && keep(target.value);
  addEventListener("input", onInput);
  return () => removeEventListener("input", onInput);
}
