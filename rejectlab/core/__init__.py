"""The statistics, in NumPy alone. Start reading at confusion.py, roc.py and optimal.py."""
