// mistake: Your program starts from 0, so it is wrong when every number is negative.
#include <iostream>

int main() {
    int count, number, best = 0;
    std::cin >> count;
    while (std::cin >> number) {
        if (number > best) best = number;
    }
    std::cout << best << '\n';
}
