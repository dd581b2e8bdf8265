
## Lateness and adjustments
