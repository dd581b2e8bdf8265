"""Mine Sweeper: a right answer."""


def read_cells(n: int, mark: str) -> set[tuple[int, int]]:
    """Read n rows and return the places that hold the mark."""
    rows = [input() for _ in range(n)]
    return {(i, j) for i in range(n) for j in range(n) if rows[i][j] == mark}


def main() -> None:
    """Read one game and print its board."""
    n = int(input())
    mines = read_cells(n, "*")
    touched = read_cells(n, "x")
    exploded = bool(mines & touched)

    for i in range(n):
        row = ""
        for j in range(n):
            if exploded and (i, j) in mines:
                row += "*"
            elif (i, j) in touched:
                around = {(i + di, j + dj) for di in (-1, 0, 1) for dj in (-1, 0, 1)}
                row += str(len(around & mines))
            else:
                row += "."
        print(row)


if __name__ == "__main__":
    main()
