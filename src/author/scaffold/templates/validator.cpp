// Exits with 0 if stdin is a valid input, and otherwise says why not.
#include <cstdlib>
#include <iostream>
#include <string>

[[noreturn]] static void refuse(const std::string &reason) {
    std::cerr << reason << '\n';
    std::exit(1);
}

// Reads a plainly written number, and the one character that must follow it.
static long read_number(long low, long high, char after) {
    std::string word;
    if (!std::getline(std::cin, word, after) || std::cin.eof()) refuse("the input ends too soon");
    long number = std::strtol(word.c_str(), nullptr, 10);
    if (word != std::to_string(number)) refuse("expected a number, found `" + word + "`");
    if (number < low || number > high) refuse(word + " is out of range");
    return number;
}

int main() {
    long count = read_number(1, 100, '\n');
    for (long i = 1; i <= count; i++) read_number(-1000, 1000, i < count ? ' ' : '\n');
    if (std::cin.get() != EOF) refuse("expected the end of the input");
}
