"""What one retrain found."""


class Status:
    pass
