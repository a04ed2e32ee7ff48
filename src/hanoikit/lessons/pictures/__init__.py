"""Pictures: one geometry and one palette, as plain shapes, written as SVG, PNG or GIF."""
