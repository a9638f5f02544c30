"""The terminal app and the commands."""

import os

# At Textual's 60, a key that follows any other redraw would wait up to 17 ms for the next frame.
os.environ.setdefault("TEXTUAL_FPS", "500")
