"""Prints the largest of n numbers."""

input()
print(max(int(word) for word in input().split()))
