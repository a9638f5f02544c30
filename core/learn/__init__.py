"""Features, learners and the order in which segments are worth coding."""
