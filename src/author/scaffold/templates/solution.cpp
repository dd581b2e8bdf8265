// Prints the largest of n numbers.
#include <iostream>

int main() {
    int count, best;
    std::cin >> count >> best;
    for (int i = 1; i < count; i++) {
        int number;
        std::cin >> number;
        if (number > best) best = number;
    }
    std::cout << best << '\n';
}
