"""Files in: readers, and the project's own copy of the segments."""
