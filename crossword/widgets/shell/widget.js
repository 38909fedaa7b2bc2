// What anywidget loads. The book draws the same views without it.

export default () => {
  let kernel;
  return {
    initialize({ model }) {
      kernel = watchKernel(model);
      saveStillsWithNotebook(model);
    },
    render: ({ model, el }) => render(model, el, kernel),
  };
};
