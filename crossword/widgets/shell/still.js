// Makes a saved notebook show a tool's still picture when it is opened without the tool's Python.
//
// JupyterLab prefers the widget in an output to the picture beside it, even when the widget is
// gone, and then shows only "Loading widget..." or an error. So the notebook is saved with the
// picture in an output of its own as well. That is hidden unless the widget before it is empty,
// which leaves a tool live if its kernel is still running.

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const SPARE = ".jp-OutputArea-child:has(.cw-spare-still)";
const EMPTY_WIDGET = ".jp-OutputArea-child:has(> .lm-Panel):not(:has(> .lm-Panel > *))";
const SPARE_STYLE = `
  ${SPARE}, ${EMPTY_WIDGET}:has(+ * .cw-spare-still) { display: none; }
  ${EMPTY_WIDGET} + ${SPARE} { display: flex; }
  ${EMPTY_WIDGET} + * .cw-spare-still { display: block !important; }`;

function saveStillsWithNotebook(model) {
  const notebook = model.widget_manager?.context?.model;
  if (!notebook?.toJSON || notebook.savesStills) return;
  const toJSON = notebook.toJSON.bind(notebook);
  notebook.savesStills = true;
  notebook.toJSON = () => {
    const saved = toJSON();
    for (const cell of saved.cells) cell.outputs &&= cell.outputs.flatMap(withSpareStill);
    return saved;
  };
  // A save may have come between the tool's output and this script.
  const count = ({ cells }) => cells.flatMap((cell) => cell.outputs ?? []).length;
  if (count(notebook.toJSON()) > count(toJSON())) notebook.dirty = true;
}

function withSpareStill(output, index, outputs) {
  const still = output.data?.[WIDGET_VIEW] && output.data["text/html"];
  if (!still || outputs[index + 1]?.metadata?.spare_still) return [output];
  const hidden = `<div class="cw-spare-still" style="display:none">${[still].flat().join("")}</div>`;
  const data = { "text/html": `<style>${SPARE_STYLE}</style>${hidden}` };
  return [output, { output_type: "display_data", data, metadata: { spare_still: true } }];
}
