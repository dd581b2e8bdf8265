"""Pays an amount in as few coins as possible."""

cents, coins = int(input("Cents owed: ")), 0
for coin in (25, 10, 5, 1):
    coins += cents // coin
    cents %= coin
print(coins, "coins")
