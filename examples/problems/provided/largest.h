/* The largest of `count` numbers. There is at least one. */
int largest(const int *numbers, int count);
