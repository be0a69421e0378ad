// The way to the server: commands go out, and its status and each new history come in.

const RETRY_DELAY = 2000;
const KEY = new URLSearchParams(location.search).get("key");

async function request(path, query = {}, options = {}) {
  const response = await fetch(`${path}?${new URLSearchParams({ key: KEY, ...query })}`, options);
  return response.json();
}

class Link {
  serial = -1;
  #reading = Promise.resolve();

  /** `page` has `update(data)`, `showStatus(status)` and `showGone(isGone)`. */
  constructor(page, revision) {
    Object.assign(this, { page, revision });
  }

  /** Gives the command's value once the page shows what came of it, or throws why it failed. */
  async send(command, given = {}) {
    const body = JSON.stringify({ command, arguments: given, revision: this.revision });
    const { value, error, status } = await request("/do", {}, { method: "POST", body }).catch(() => ({ error: "The studio does not answer." }));
    if (status) await this.#take(status);
    if (error) throw new Error(error);
    return value;
  }

  /** A browser keeps few connections to one server, so a tab that is out of sight holds none. */
  async follow() {
    for (;;) {
      if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      const status = await request("/status", { after: this.serial }).catch(() => null);
      this.page.showGone(!status);
      await (status ? this.#take(status) : new Promise((resolve) => setTimeout(resolve, RETRY_DELAY)));
    }
  }

  #take(status) {
    const read = async () => {
      const fresh = status.revision > this.revision && (await request("/history").catch(() => null));
      if (fresh) {
        this.revision = fresh.revision;
        this.page.update(fresh.data);
      }
      if (status.serial <= this.serial) return;
      this.serial = status.serial;
      this.page.showStatus(status);
    };
    return (this.#reading = this.#reading.then(read).catch(reportError));
  }
}
