// `generator SEED SIZE` prints a valid input of SIZE numbers, the same on every machine.
#include <cstdint>
#include <iostream>
#include <string>

static std::uint64_t state;

// Not <random>, whose distributions differ from one library to the next.
static int between(int low, int high) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return low + static_cast<int>((state >> 33) % (high - low + 1));
}

int main(int argc, char **argv) {
    if (argc != 3) {
        std::cerr << "usage: generator SEED SIZE\n";
        return 1;
    }
    state = std::stoull(argv[1]);
    int size = std::stoi(argv[2]);
    std::cout << size << '\n';
    for (int i = 1; i <= size; i++) std::cout << between(-1000, 1000) << (i < size ? ' ' : '\n');
}
