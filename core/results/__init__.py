"""Files out: export, agreement, prevalence and the report."""
