"""R's plots, drawn with matplotlib, which loads only when one is drawn."""
