// Notices when a tool's Python has gone. Silence is no sign of that, since a kernel may be busy.
//
// Every notebook program marks a widget whose kernel has restarted. JupyterLab also lets us see the
// kernel, and so its death, a lost connection, and a restart that another window asked for.

const LAST_STATUSES = new Set(["restarting", "autorestarting", "terminating", "dead"]);

// Its `state` is "live", "offline" or, for good, "stopped". It fires "change".
function watchKernel(model) {
  const watch = Object.assign(new EventTarget(), { state: "live" });
  const become = (state) => {
    if (watch.state === "stopped" || watch.state === state) return;
    watch.state = state;
    watch.dispatchEvent(new Event("change"));
  };
  const stop = () => become("stopped");
  model.on("comm_live_update", stop);

  const kernel = model.widget_manager?.kernel;
  if (!kernel?.requestCommInfo) return watch;
  const askIfItKnowsUs = async () => {
    const reply = await kernel.requestCommInfo({ target_name: "jupyter.widget" }).catch(() => null);
    if (reply?.content.comms && !(model.get("comm_id") in reply.content.comms)) stop();
  };
  kernel.disposed.connect(stop);
  kernel.statusChanged.connect((_, status) => LAST_STATUSES.has(status) && stop());
  kernel.iopubMessage.connect((_, { header, content }) => {
    if (header.msg_type === "shutdown_reply") stop();
    else if (content.execution_state === "starting") askIfItKnowsUs();
  });
  kernel.connectionStatusChanged.connect((_, status) => {
    become(status === "connected" ? "live" : "offline");
    if (watch.state === "live") askIfItKnowsUs();
  });
  askIfItKnowsUs();
  return watch;
}
