"""CodeLearner without a screen."""
