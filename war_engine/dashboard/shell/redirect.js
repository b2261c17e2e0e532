// Loads another page's address in place of this one, so that Back leads to where the visitor came from.

export default function ({ data: { page, query } }) {
  const address = new URL(location.href);
  const embedding = [...address.searchParams].filter(([key]) => key === "embed" || key === "embed_options");
  address.pathname = address.pathname.replace(/[^/]+\/?$/, page);
  address.search = new URLSearchParams([...embedding, ...new URLSearchParams(query)]);
  // A host that frames the app copies this to its own address.
  parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: address.search }, "*");
  location.replace(address);
}
