// The way to the server: commands go out, and its status and each new history come in.

const RETRY_DELAY = 2000;
const KEY = new URLSearchParams(location.search).get("key");

async function request(path, query = {}, options = {}) {
  const response = await fetch(`${path}?${new URLSearchParams({ key: KEY, ...query })}`, options);
  return response.json();
}

function onSubmit(form, act) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    act();
  });
}

function say(output, words, isBad = false) {
  output.className = isBad ? "bad" : "";
  fill(output, words);
}

class Link {
  /** The hub says what this holds. */
  status = { serial: -1 };
  #reading = Promise.resolve();

  /** `revision` is that of the history that the page shows. */
  constructor(revision) {
    this.revision = revision;
  }

  /** Gives the command's value once the page shows what came of it, or throws why it failed. */
  async send(command, given = {}) {
    const body = JSON.stringify({ command, arguments: given, revision: this.revision });
    const { value, error, status } = await request("/do", {}, { method: "POST", body }).catch(() => ({ error: "The studio does not answer." }));
    if (status) await this.#take(status);
    if (error) throw new Error(error);
    return value;
  }

  /** As `send`, but it gives the value or true; or else nothing, with the failure in `output`. */
  async attempt(output, command, given) {
    say(output, "");
    try {
      return (await this.send(command, given)) ?? true;
    } catch (error) {
      // A mod's failure has its own notice.
      if (error.message !== this.status.fault?.text) say(output, asSentence(error.message), true);
    }
  }

  get isBusy() {
    return document.body.classList.contains("busy");
  }

  /** As `attempt`, for a button. One that is pressed while another is at work does nothing. */
  async act(output, command, given) {
    if (this.isBusy) return;
    document.body.classList.add("busy");
    return this.attempt(output, command, given).finally(() => document.body.classList.remove("busy"));
  }

  /** A browser keeps few connections to one server, so a tab that is out of sight holds none. */
  async follow() {
    for (;;) {
      if (document.hidden) await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
      const status = await request("/status", { after: this.status.serial }).catch(() => null);
      page.notices.showGone(!status);
      await (status ? this.#take(status) : new Promise((resolve) => setTimeout(resolve, RETRY_DELAY)));
    }
  }

  #take(status) {
    const read = async () => {
      const fresh = status.revision > this.revision && (await request("/history").catch(() => null));
      if (fresh) {
        this.revision = fresh.revision;
        page.update(fresh.data);
      }
      if (status.serial <= this.status.serial) return;
      this.status = status;
      page.showStatus();
    };
    return (this.#reading = this.#reading.then(read).catch(reportError));
  }
}
