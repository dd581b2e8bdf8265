# mistake: Your program starts from 0, so it is wrong when every number is negative.
input()
best = 0
for word in input().split():
    best = max(best, int(word))
print(best)
