//! Writing problems, checkers, Kattis packages and mutants.
