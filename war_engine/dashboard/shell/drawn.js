// Tells the server when the page's controls are on the screen: see `wait_until_drawn`.
export default function ({ setTriggerValue }) {
  const timer = setInterval(() => {
    if (document.querySelector("[data-testid=stSkeleton]") || !document.querySelector("[data-testid=stMain] [data-testid=stSelectbox]")) return;
    clearInterval(timer);
    setTriggerValue("drawn", true);
  }, 100);
  return () => clearInterval(timer);
}
