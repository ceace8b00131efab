// Tells Emscripten of the functions that the JavaScript package supplies when it starts a program.
// A worker for files that are not compressed supplies no decoders, and these stand in for them.
const names = `openDraco closeDraco countDracoFaces countDracoPoints readDracoIndices
  dracoAttributeWidth readDracoAttribute readMeshopt sleepFor tellProgress`;
for (const name of names.split(/\s+/))
  addToLibrary({ [name]: () => abort("no decoder is loaded") });
