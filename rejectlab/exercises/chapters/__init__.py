"""The exercises, one module for each chapter. The chapters state them; the solutions are here alone."""
