// Opens the history that is packed into the file.

try {
  const binary = atob(byId("data").textContent);
  const bytes = new Uint8Array(binary.length).map((_, at) => binary.charCodeAt(at));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  new Page(await new Response(unpacked).json()).open();
} catch (error) {
  byId("title").textContent = "This replay is damaged, or the browser is too old for it.";
  throw error;
}
