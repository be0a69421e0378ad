// Opens the history that is packed into the file.

try {
  window.page = new Page(await unpack(byId("data").textContent));
  page.open();
} catch (error) {
  byId("title").textContent = "This replay is damaged, or the browser is too old for it.";
  throw error;
}
